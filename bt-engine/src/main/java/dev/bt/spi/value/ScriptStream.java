package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** A Stream, for a reader that never blocks. */
public interface ScriptStream {
    /** Lets it outlive the run that made it. */
    void detach();

    /** Has {@code wake} called, on any thread, when there is news after {@link #poll} has given null. */
    void onReady(Runnable wake);

    /** The next value, or null if there is none just now. */
    @Nullable
    Object poll();

    /** Whether no value will ever come again. */
    boolean isExhausted();

    void close();
}
