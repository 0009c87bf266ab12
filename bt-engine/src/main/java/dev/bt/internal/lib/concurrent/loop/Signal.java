package dev.bt.internal.lib.concurrent.loop;

import dev.bt.spi.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A flag that any thread raises and one thread waits for. A wait lowers it again. */
final class Signal {
    static final long FOR_EVER = Long.MAX_VALUE;

    private volatile boolean raised;
    private volatile @Nullable Thread parked;

    void raise() {
        raised = true;
        Thread thread = parked;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    /** Waits for the flag, for at most {@code nanos}, and raises the cancellation if that comes first. */
    void await(Deadline deadline, long nanos) {
        if (!raised) {
            Deadline.Registration registration = deadline.onCancel(this::raise);
            try (Deadline.Wait ignored = deadline.beginWait()) {
                park(deadline, Math.min(nanos, TimeUnit.MILLISECONDS.toNanos(deadline.remainingMillis())));
            } finally {
                registration.close();
            }
        }
        raised = false;
        deadline.checkClock();
    }

    private void park(Deadline deadline, long nanos) {
        long start = System.nanoTime();
        parked = Thread.currentThread();
        for (long left = nanos; !raised && left > 0; left = nanos - (System.nanoTime() - start)) {
            if (nanos == FOR_EVER) {
                LockSupport.park(this);
            } else {
                LockSupport.parkNanos(this, left);
            }
            if (Thread.interrupted()) {
                parked = null;
                throw deadline.interrupted();
            }
        }
        parked = null;
    }

    /** Waits for the flag whatever happens: until then the run belongs to another thread. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield is for speed only.
    void awaitTurn() {
        if (!raised) {
            // The turn is often back before a thread could sleep and wake. Spinning instead is slower on busy cores.
            Thread.yield();
        }
        if (!raised) {
            boolean interrupted = false;
            parked = Thread.currentThread();
            while (!raised) {
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
            parked = null;
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
        raised = false;
    }
}
