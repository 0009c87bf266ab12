package dev.bt.lib.concurrent;

import dev.bt.runtime.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A flag that any thread raises and one thread waits for. A wait lowers it again. */
final class Signal {
    static final long FOR_EVER = Long.MAX_VALUE;

    /** An answer often comes sooner than the system could put a thread to sleep and wake it. */
    private static final int SPINS = Runtime.getRuntime().availableProcessors() > 1 ? 128 : 0;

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
        if (!spin()) {
            Deadline.Registration registration = deadline.onCancel(this::raise);
            try {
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
    void awaitTurn() {
        if (!spin()) {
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

    private boolean spin() {
        for (int i = 0; i < SPINS && !raised; i++) {
            Thread.onSpinWait();
        }
        return raised;
    }
}
