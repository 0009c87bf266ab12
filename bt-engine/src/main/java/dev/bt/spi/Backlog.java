package dev.bt.spi;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts work that has been accepted and has not ended. A host that {@linkplain ScriptRuntime#provide provides} one
 * finds in it the tasks and jobs to wait for before it closes the engine.
 */
public final class Backlog {
    private final AtomicLong count = new AtomicLong();
    private volatile boolean isDraining;

    public void add() {
        count.incrementAndGet();
    }

    public void remove() {
        count.decrementAndGet();
    }

    public long size() {
        return count.get();
    }

    /** From now on, work that can wait for the next start, as a stored job can, is not begun. */
    public void beginDrain() {
        isDraining = true;
    }

    public boolean isDraining() {
        return isDraining;
    }
}
