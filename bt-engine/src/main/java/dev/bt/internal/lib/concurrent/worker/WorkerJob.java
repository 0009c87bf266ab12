package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.spi.value.Fault;

/** One call of a worker's handler. */
abstract class WorkerJob {
    final String handler;

    private final Object[] args;

    WorkerJob(String handler, Object[] args) {
        this.handler = handler;
        this.args = args;
    }

    /** Whether somebody still wants it to start. */
    abstract boolean isWanted();

    /** Whether a shutdown waits for it. */
    abstract boolean delaysShutdown();

    /** Whether it is an event of the host's, which needs no handler and takes none of the queue's room. */
    boolean isEvent() {
        return false;
    }

    abstract WorkResult perform(Run run);

    abstract void deliver(WorkResult result);

    final Object callHandler(Run run) {
        if (!(run.globals().get(handler) instanceof Fn function)) {
            throw new Fault("the worker's handler '" + handler + "' is not a function at present");
        }
        return function.call(run, args);
    }
}
