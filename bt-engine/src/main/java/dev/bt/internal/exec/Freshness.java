package dev.bt.internal.exec;

import java.util.concurrent.TimeUnit;

/**
 * Decides whether a look at a file still holds for a request. It does if it began after the request arrived, and after
 * the script last touched or waited for the outside world. No visitor can tell that from a new look, and the requests
 * that queue on a busy server then share one.
 */
public final class Freshness {
    /** Bounds how long a script that only computes can miss an edit. */
    private static final long LIFE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final boolean isRequest;
    private long sinceNanos;
    private boolean hasBeenOutside;

    public Freshness(boolean isRequest, long arrivalNanos) {
        this.isRequest = isRequest;
        this.sinceNanos = arrivalNanos;
    }

    public void noteOutsideCall() {
        // Skipping a needless store keeps it out of a loop of calls.
        if (!hasBeenOutside) {
            hasBeenOutside = true;
        }
    }

    /** Whether a look that began at that time is as good as one made now. */
    public boolean accepts(long lookedNanos) {
        return isRequest && stillHolds(lookedNanos);
    }

    /** Whether the run can still rely on a look of its own. */
    public boolean stillHolds(long lookedNanos) {
        return !hasBeenOutside && lookedNanos - sinceNanos >= 0 && System.nanoTime() - lookedNanos < LIFE_NANOS;
    }

    /** Gives the time of a look that begins now. */
    public long beginLook() {
        long now = System.nanoTime();
        if (hasBeenOutside) {
            hasBeenOutside = false;
            sinceNanos = now;
        }
        return now;
    }
}
