package dev.bt.internal.lib.concurrent.work;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Outcome;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a piece of background work ended, in copies that no run holds. */
public record WorkResult(Object value, @Nullable WorkFailure failure) {
    public static final WorkResult NOTHING = new WorkResult(Nil.EMPTY, null);

    /** Runs script code and copies out what it gives, throws or exits with. */
    public static WorkResult of(Run run, Supplier<Object> code) {
        long mark = UnsavedWork.mark(run);
        Outcome outcome = UnsavedWork.settle(run, mark, run.attempt(() -> Copier.copy(code.get(), "the result")));
        try {
            if (outcome instanceof Outcome.Finished finished) {
                return new WorkResult(finished.value(), null);
            } else if (outcome instanceof Outcome.Exited exited) {
                return new WorkResult(Copier.copy(exited.value(), "the result"), null);
            }
            Throwable cause = ((Outcome.Failed) outcome).cause();
            return cause instanceof Thrown thrown
                    ? new WorkResult(
                            Nil.EMPTY, WorkFailure.ofThrow(thrown, Copier.copy(thrown.value(), "the thrown value")))
                    : failed(cause);
        } catch (Fault cannotCross) {
            return failed(cannotCross);
        }
    }

    /** The failure, if any, which from now on counts as seen by a script. */
    public @Nullable WorkFailure readFailure() {
        if (failure != null) {
            failure.markKnown();
        }
        return failure;
    }

    public static WorkResult failed(Throwable cause) {
        return new WorkResult(Nil.EMPTY, WorkFailure.of(cause));
    }

    /** Gives a result even if the engine's own code fails, because somebody may be waiting for one. */
    public static WorkResult guarding(Supplier<WorkResult> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            return failed(e);
        }
    }
}
