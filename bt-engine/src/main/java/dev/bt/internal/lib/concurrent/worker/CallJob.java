package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.task.Task;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.spi.Deadline;
import org.jspecify.annotations.Nullable;

/** A job whose value goes to a Task. */
final class CallJob extends WorkerJob {
    final Task task;

    private final @Nullable Deadline caller;

    /** @param caller the deadline of a run that waits for the value, or null if the job runs in any case */
    CallJob(String handler, Object[] args, Task task, @Nullable Deadline caller) {
        super(handler, args);
        this.task = task;
        this.caller = caller;
    }

    @Override
    boolean isWanted() {
        return caller == null || (!caller.isCancelled() && caller.remainingMillis() > 0);
    }

    @Override
    boolean delaysShutdown() {
        return true;
    }

    @Override
    WorkResult perform(Run run) {
        return WorkResult.of(run, () -> callHandler(run));
    }

    @Override
    void deliver(WorkResult result) {
        task.complete(result);
    }
}
