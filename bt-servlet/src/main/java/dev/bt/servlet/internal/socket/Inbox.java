package dev.bt.servlet.internal.socket;

import dev.bt.spi.value.ScriptWorker;
import dev.bt.spi.value.ScriptWorker.Ending;
import java.util.ArrayDeque;
import java.util.Queue;

/** The events of one socket. The worker has one at a time, which keeps their order however many runtimes it has. */
final class Inbox {
    private static final String ON_OPEN = "on_open";

    private final class Event implements ScriptWorker.Event {
        final String handler;
        final Object[] arguments;
        final long weight;

        Event(String handler, long weight, Object... arguments) {
            this.handler = handler;
            this.weight = weight;
            this.arguments = arguments;
        }

        @Override
        public Object[] begin() {
            data.beginEvent();
            return arguments;
        }

        @Override
        public void finish() {
            data.finishEvent();
        }

        @Override
        public void ended(Ending ending) {
            // A socket whose on_open has failed may have missed a check.
            if (ending == Ending.NOT_RUNNING || (ending == Ending.FAILED && handler.equals(ON_OPEN))) {
                link.abort(Closing.FAILED);
            }
            postNext();
        }
    }

    private final SocketHub hub;
    private final SocketLink link;
    private final ScriptWorker worker;
    private final SocketData data;
    private final PageSocket socket;
    private final Queue<Event> waiting = new ArrayDeque<>(2);
    private volatile long held;
    private boolean isOpen;
    private boolean isBusy;

    Inbox(SocketHub hub, SocketLink link, long id, ScriptWorker worker, SocketData data) {
        this.hub = hub;
        this.link = link;
        this.worker = worker;
        this.data = data;
        this.socket = new PageSocket(link, id, data);
    }

    long held() {
        return held;
    }

    synchronized void addOpening() {
        isOpen = true;
        waiting.add(new Event(ON_OPEN, 0, socket));
    }

    synchronized void addMessage(Object value, long bytes) {
        if (isOpen) {
            Event event = new Event("on_message", bytes + SocketMessage.OVERHEAD_BYTES, socket, value);
            count(event.weight);
            waiting.add(event);
        }
    }

    /** Adds the last event, if there has been a first. */
    synchronized void addClosing() {
        if (isOpen) {
            isOpen = false;
            waiting.add(new Event("on_close", 0, socket));
        }
    }

    synchronized void dropMessages() {
        waiting.removeIf(event -> event.weight > 0);
        count(-held);
    }

    private synchronized void count(long change) {
        held += change;
        hub.held.addAndGet(change);
    }

    /** Follows the adding of events. The caller holds no lock. */
    void start() {
        synchronized (this) {
            if (isBusy) {
                return;
            }
            isBusy = true;
        }
        postNext();
    }

    private void postNext() {
        Event next;
        synchronized (this) {
            next = waiting.poll();
            if (next == null) {
                isBusy = false;
                return;
            }
            count(-next.weight);
        }
        worker.post(next.handler, next);
    }
}
