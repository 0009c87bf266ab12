package dev.bt.lib.concurrent;

import dev.bt.runtime.Fault;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Run;
import dev.bt.runtime.Thrown;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How a piece of background work ended, in copies that no run holds. */
record Result(Object value, @Nullable Failure failure) {
    static final Result NOTHING = new Result(Nil.EMPTY, null);

    /** Runs script code and copies out what it gives, throws or exits with. */
    static Result of(Run run, Supplier<Object> code) {
        Outcome outcome = run.attempt(() -> Copier.copy(code.get(), "the result"));
        try {
            if (outcome instanceof Outcome.Finished finished) {
                return new Result(finished.value(), null);
            } else if (outcome instanceof Outcome.Exited exited) {
                return new Result(Copier.copy(exited.value(), "the result"), null);
            }
            Throwable cause = ((Outcome.Failed) outcome).cause();
            return cause instanceof Thrown thrown
                    ? new Result(Nil.EMPTY, Failure.ofThrow(thrown, Copier.copy(thrown.value(), "the thrown value")))
                    : failed(cause);
        } catch (Fault cannotCross) {
            return failed(cannotCross);
        }
    }

    static Result failed(Throwable cause) {
        return new Result(Nil.EMPTY, Failure.of(cause));
    }

    /** Gives a result even if the engine's own code fails, because somebody may be waiting for one. */
    static Result guarding(Supplier<Result> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            return failed(e);
        }
    }
}
