package dev.bt.engine.internal;

import dev.bt.runtime.Outcome;
import dev.bt.runtime.Run;
import java.util.Objects;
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

    /** Waits for the end of the run. An interrupt cancels the script, and is kept for the caller to see. */
    public final Outcome await() {
        Thread thread = run.platform().newThread("bt-main", this);
        thread.start();
        try {
            thread.join();
            return Objects.requireNonNull(outcome);
        } catch (InterruptedException e) {
            run.deadline().cancel("The script was stopped because its caller was interrupted");
            Thread.currentThread().interrupt();
            return new Outcome.Failed(run.deadline().interrupted());
        }
    }

    @Override
    public final void run() {
        try (run) {
            outcome = perform();
        } catch (RuntimeException | Error e) {
            outcome = new Outcome.Failed(e);
        }
    }
}
