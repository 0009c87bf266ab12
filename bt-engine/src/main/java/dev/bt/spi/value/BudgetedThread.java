package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** A thread on which values are made. Asking the thread costs less than a thread-local or one more argument. */
public abstract class BudgetedThread extends Thread {
    @Nullable
    TextBuilder builder;

    protected BudgetedThread(String name, long stackBytes) {
        // A lasting thread must not keep the thread-locals of the request that happened to start it.
        super(null, null, name, stackBytes, false);
    }

    /** The budget of the script that it is running, or null. */
    protected abstract @Nullable Budget budget();

    /** Announces memory that it is about to take, and raises a fault if none is left. */
    protected abstract void claim(long bytes);
}
