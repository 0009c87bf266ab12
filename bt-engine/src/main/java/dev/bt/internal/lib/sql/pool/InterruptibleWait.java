package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;

/** An interrupt is the one way to end the wait for a pool. It must not reach what the thread does next. */
final class InterruptibleWait implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private final Cutoff cutoff;
    private boolean isWaiting = true;
    private boolean wasInterrupted;

    /** The call's own limits apply too. */
    InterruptibleWait(Call call, long limitMillis) {
        cutoff = new Cutoff(call.run(), Math.min(limitMillis, call.ownMillis()), this::interrupt);
    }

    private synchronized void interrupt() {
        if (isWaiting) {
            wasInterrupted = true;
            thread.interrupt();
        }
    }

    boolean hasRunOut() {
        return cutoff.hasCut();
    }

    @Override
    public synchronized void close() {
        cutoff.close();
        isWaiting = false;
        if (wasInterrupted) {
            Thread.interrupted();
        }
    }
}
