package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.stream.Producer;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.spi.Deadline;

/** A job whose yields go to a Stream. */
final class StreamJob extends WorkerJob {
    private final Stream stream;

    StreamJob(String handler, Object[] args, Stream stream) {
        super(handler, args);
        this.stream = stream;
    }

    @Override
    boolean isWanted() {
        return !stream.production().isCancelled();
    }

    @Override
    boolean delaysShutdown() {
        return false;
    }

    @Override
    WorkResult perform(Run run) {
        // Closing the stream must stop this job and leave the worker alive.
        Deadline own = run.switchDeadline(stream.production());
        try {
            return Producer.produce(run, stream, () -> callHandler(run));
        } finally {
            run.switchDeadline(own);
        }
    }

    @Override
    void deliver(WorkResult result) {
        stream.end(result);
    }
}
