package dev.bt.internal.lib.client;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.internal.lib.io.IoCounters;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operation on another server, under its own timeout and the run's deadline. Several threads may work on it. */
public final class Call {
    private final Run run;
    private final String kind;
    private final long timeoutMillis;
    private final long startNanos = System.nanoTime();

    /**
     * @param kind the module's name
     * @param timeoutMillis 0 for none
     */
    public Call(Run run, String kind, long timeoutMillis) {
        this.run = run;
        this.kind = kind;
        this.timeoutMillis = timeoutMillis;
    }

    public Run run() {
        return run;
    }

    /** Does the work, and counts how it ended. */
    public <T> T perform(Function<Call, T> work) {
        return perform(false, work);
    }

    /** Work that is expected to be brief keeps the script's worker, for a few milliseconds at most. */
    public <T> T perform(boolean isBrief, Function<Call, T> work) {
        run.deadline().checkClock();
        IoCounters counters = IoCounters.of(run.platform());
        counters.started();
        boolean hasSucceeded = false;
        try (Deadline.Wait ignored =
                isBrief ? new BriefWait(run) : run.deadline().beginWait()) {
            T result = work.apply(this);
            hasSucceeded = true;
            return result;
        } finally {
            if (hasSucceeded) {
                counters.succeeded();
            } else {
                counters.failed(ownMillis() == 0 || run.deadline().remainingMillis() == 0);
            }
        }
    }

    public long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** The time left of its own limit, or {@code Long.MAX_VALUE}. */
    public long ownMillis() {
        return timeoutMillis == 0 ? Long.MAX_VALUE : Math.max(0, timeoutMillis - elapsedMillis());
    }

    /** The time until the nearer of the two limits. */
    public long remainingMillis() {
        return Math.min(ownMillis(), run.deadline().remainingMillis());
    }

    /** Has {@code cut}, which must not block, run when the time is up or the run is cancelled. */
    public Cutoff cutoff(Runnable cut) {
        return new Cutoff(run, ownMillis(), cut);
    }

    /** Fails if the time is up. A call that was cut fails in many ways, so this is asked before any other cause. */
    public void check() {
        run.deadline().checkClock();
        if (ownMillis() == 0) {
            throw timedOut();
        }
    }

    public Thrown timedOut() {
        return failure("the call timed out after " + timeoutMillis + " milliseconds", null);
    }

    public Thrown failure(String message, @Nullable Long code) {
        return Thrown.outside(kind, message, code);
    }
}
