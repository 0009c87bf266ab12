package dev.bt.lib.concurrent;

import dev.bt.runtime.Deadline;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Run;
import org.jspecify.annotations.Nullable;

/** One call of a worker's handler. */
abstract class Job {
    final String handler;

    private final Object[] args;

    private Job(String handler, Object[] args) {
        this.handler = handler;
        this.args = args;
    }

    /** Whether somebody still wants it to start. */
    abstract boolean isWanted();

    abstract Result perform(Run run);

    abstract void deliver(Result result);

    final Object callHandler(Run run) {
        if (!(run.globals().get(handler) instanceof Fn function)) {
            throw new Fault("the worker's handler '" + handler + "' is not a function at present");
        }
        return function.call(run, args);
    }

    /** A job whose value goes to a Task. */
    static final class Call extends Job {
        final Task task;

        private final @Nullable Deadline caller;

        /** @param caller the deadline of a run that waits for the value, or null if the job runs in any case */
        Call(String handler, Object[] args, Task task, @Nullable Deadline caller) {
            super(handler, args);
            this.task = task;
            this.caller = caller;
        }

        @Override
        boolean isWanted() {
            return caller == null || (!caller.isCancelled() && caller.remainingMillis() > 0);
        }

        @Override
        Result perform(Run run) {
            return Result.of(run, () -> callHandler(run));
        }

        @Override
        void deliver(Result result) {
            task.complete(result);
        }
    }

    /** A job whose yields go to a Stream. */
    static final class Feed extends Job {
        private final Stream stream;

        Feed(String handler, Object[] args, Stream stream) {
            super(handler, args);
            this.stream = stream;
        }

        @Override
        boolean isWanted() {
            return !stream.production().isCancelled();
        }

        @Override
        Result perform(Run run) {
            // Closing the stream must stop this job and leave the worker alive.
            Deadline own = run.switchDeadline(stream.production());
            try {
                return Producer.produce(run, stream, () -> callHandler(run));
            } finally {
                run.switchDeadline(own);
            }
        }

        @Override
        void deliver(Result result) {
            stream.end(result);
        }
    }
}
