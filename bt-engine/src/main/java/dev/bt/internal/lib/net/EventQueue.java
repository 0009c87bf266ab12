package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.loop.Scheduler;

/** Hands socket events to the event loop of one run, and counts those that wait. */
final class EventQueue implements AutoCloseable {
    static final String IS_FULL = "too many events are waiting (BT_NET_EVENT_QUEUE)";

    private final Scheduler scheduler;
    private final NetCounters counters;
    private final int limit;
    private long waiting;
    private boolean isClosed;

    private EventQueue(Run run) {
        scheduler = Scheduler.of(run);
        counters = NetCounters.of(run.platform());
        limit = run.settings().number(NetSettings.NET_EVENT_QUEUE);
    }

    static EventQueue of(Run run) {
        return run.resources().local(EventQueue.class, EventQueue::new);
    }

    /** Queues an event unless the queue is full, and tells whether it did. */
    boolean offer(Runnable event) {
        if (counters.queued.get() >= limit) {
            counters.rejected.incrementAndGet();
            return false;
        }
        add(event);
        return true;
    }

    /** Queues one of the last events of a connection, whose number the limit on connections bounds. */
    void add(Runnable event) {
        count(1);
        counters.sent.incrementAndGet();
        scheduler.post(() -> {
            count(-1);
            event.run();
        });
    }

    private synchronized void count(long change) {
        if (!isClosed) {
            waiting += change;
            counters.queued.addAndGet(change);
        }
    }

    @Override
    public synchronized void close() {
        count(-waiting);
        isClosed = true;
    }
}
