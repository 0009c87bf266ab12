package dev.bt.internal.lib.regex;

/** A pattern as a library has compiled it. Threads may share it. */
interface Engine {
    Attempts on(String text, byte[] symbols);

    /** Tries the pattern at places in one text. Positions count code points. */
    interface Attempts {
        /** Where the match that starts at a position ends, or -1 if there is none. */
        int matchAt(int position);

        /** Where a group of the last match starts, or -1 if it took no part. */
        int start(int group);

        int end(int group);
    }
}
