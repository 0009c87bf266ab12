package dev.bt.internal.platform;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.UnsavedWork;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes one run to a script thread of its own, for a caller that waits. */
public abstract class ScriptCall implements Runnable {
    protected final Run run;
    private @Nullable Outcome outcome;

    protected ScriptCall(Run run) {
        this.run = run;
    }

    /** What to do on the script thread. The run is closed afterwards. */
    protected abstract Outcome perform();

    /**
     * Waits for the end of the run, and expires its deadline on time. An interrupt cancels the script, and is kept for
     * the caller to see.
     */
    public final Outcome await() {
        Thread thread = run.platform().newThread("bt-main", this);
        Deadline deadline = run.deadline();
        thread.start();
        try {
            TimeUnit.MILLISECONDS.timedJoin(thread, deadline.remainingMillis());
            if (thread.isAlive()) {
                deadline.expire();
                thread.join(run.settings().number(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS));
            }
            // A script that is stuck in a native call is left behind.
            return thread.isAlive()
                    ? new Outcome.Failed(new Cancelled(deadline.expiryMessage()))
                    : Objects.requireNonNull(outcome);
        } catch (InterruptedException e) {
            deadline.cancel("The script was stopped because its caller was interrupted");
            Thread.currentThread().interrupt();
            return new Outcome.Failed(deadline.interrupted());
        }
    }

    @Override
    public final void run() {
        try (run) {
            outcome = UnsavedWork.settle(run, perform());
        } catch (RuntimeException | Error e) {
            outcome = new Outcome.Failed(e);
        }
    }
}
