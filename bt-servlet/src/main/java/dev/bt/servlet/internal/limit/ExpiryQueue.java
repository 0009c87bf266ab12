package dev.bt.servlet.internal.limit;

import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Timeouts that all have the same length. They expire in the order in which they began, so starting and stopping one
 * only relinks a list, and the timer thread wakes for the oldest alone.
 */
public final class ExpiryQueue {
    /**
     * One timeout. Its action runs on the timer thread and must not block. If the action runs out of memory, the
     * timeout starts afresh.
     */
    public static final class Entry {
        private final Runnable action;
        private long dueNanos;
        private Entry earlier = this;
        private Entry later = this;

        public Entry(Runnable action) {
            this.action = action;
        }
    }

    private static final long RETRY_NANOS = 10_000_000;

    private final Entry ends = new Entry(() -> {});
    private final ScriptRuntime platform;
    private final long nanos;
    private boolean sweepScheduled;

    public ExpiryQueue(ScriptRuntime platform, long millis) {
        this.platform = platform;
        this.nanos = TimeUnit.MILLISECONDS.toNanos(millis);
    }

    /** Starts the timeout, or starts it afresh. */
    public synchronized void start(Entry entry) {
        stop(entry);
        entry.dueNanos = System.nanoTime() + nanos;
        entry.earlier = ends.earlier;
        entry.later = ends;
        ends.earlier.later = entry;
        ends.earlier = entry;
        if (!sweepScheduled) {
            scheduleSweep(nanos);
        }
    }

    /** Whether the timeout was still running. If so its action never runs, which makes this the judge of a race. */
    public synchronized boolean stop(Entry entry) {
        if (entry.later == entry) {
            return false;
        }
        entry.earlier.later = entry.later;
        entry.later.earlier = entry.earlier;
        entry.earlier = entry;
        entry.later = entry;
        return true;
    }

    /** Runs every action now, for a shutdown. */
    public void expireAll() {
        List<Entry> entries = new ArrayList<>();
        synchronized (this) {
            for (Entry entry = ends.later; entry != ends; entry = ends.later) {
                stop(entry);
                entries.add(entry);
            }
        }
        entries.forEach(this::fire);
    }

    private void sweep() {
        boolean isHeapFull = false;
        do {
            try {
                if (isHeapFull) {
                    LockSupport.parkNanos(RETRY_NANOS);
                    isHeapFull = false;
                }
                Entry due = takeDue();
                if (due == null) {
                    return;
                }
                fire(due);
            } catch (OutOfMemoryError e) {
                // Without a next sweep, no later request would have a deadline.
                isHeapFull = true;
            }
        } while (!platform.isClosed());
    }

    private void fire(Entry entry) {
        try {
            entry.action.run();
        } catch (OutOfMemoryError e) {
            // Its script would otherwise run for ever.
            start(entry);
        } catch (RuntimeException | Error e) {
            ScriptRuntime.log().log(Level.ERROR, "A timeout could not be handled", e);
        }
    }

    private synchronized @Nullable Entry takeDue() {
        Entry oldest = ends.later;
        if (oldest == ends) {
            sweepScheduled = false;
            return null;
        }
        long left = oldest.dueNanos - System.nanoTime();
        if (left > 0) {
            scheduleSweep(left);
            return null;
        }
        stop(oldest);
        return oldest;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A sweep reports its own failures and is never cancelled.
    private void scheduleSweep(long delayNanos) {
        platform.schedule(this::sweep, TimeUnit.NANOSECONDS.toMillis(delayNanos) + 1);
        sweepScheduled = true;
    }
}
