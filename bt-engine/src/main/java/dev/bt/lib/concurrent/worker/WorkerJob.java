package dev.bt.lib.concurrent.worker;

import dev.bt.lib.concurrent.work.WorkResult;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Fn;
import dev.bt.runtime.Run;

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

    abstract WorkResult perform(Run run);

    abstract void deliver(WorkResult result);

    final Object callHandler(Run run) {
        if (!(run.globals().get(handler) instanceof Fn function)) {
            throw new Fault("the worker's handler '" + handler + "' is not a function at present");
        }
        return function.call(run, args);
    }
}
