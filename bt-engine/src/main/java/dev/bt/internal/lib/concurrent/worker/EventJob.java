package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptWorker;
import dev.bt.spi.value.ScriptWorker.Ending;

/** A job that tells a handler of a host's event. Nobody reads its value, so a failure is logged at once. */
final class EventJob extends WorkerJob {
    private final ScriptWorker.Event event;
    private final String work;
    private boolean hasStarted;

    EventJob(String handler, ScriptWorker.Event event, String work) {
        super(handler, new Object[0]);
        this.event = event;
        this.work = work;
    }

    @Override
    boolean isEvent() {
        return true;
    }

    @Override
    boolean isWanted() {
        return true;
    }

    @Override
    boolean delaysShutdown() {
        return true;
    }

    @Override
    WorkResult perform(Run run) {
        hasStarted = true;
        if (!(run.globals().get(handler) instanceof Fn function)) {
            return WorkResult.NOTHING;
        }
        return WorkResult.of(run, () -> {
            Object[] arguments = event.begin();
            try {
                function.call(run, arguments);
            } finally {
                event.finish();
            }
            return Nil.EMPTY;
        });
    }

    @Override
    void deliver(WorkResult result) {
        WorkFailure failure = result.failure();
        if (failure != null && !failure.isCancellation()) {
            failure.log(work);
        }
        event.ended(failure == null ? Ending.HANDLED : hasStarted ? Ending.FAILED : Ending.NOT_RUNNING);
    }
}
