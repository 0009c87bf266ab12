package dev.bt.servlet.internal.exchange;

/** What came of one attempt to write. */
enum Progress {
    WROTE,
    WAITS,
    DONE;

    /** Writes in a row before a thread turns to other clients. */
    static final int WRITES_PER_TURN = 256;
}
