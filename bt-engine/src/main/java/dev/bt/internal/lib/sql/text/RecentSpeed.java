package dev.bt.internal.lib.sql.text;

import java.util.concurrent.TimeUnit;

/** Whether a statement has been quick lately. Threads race on it, and a lost update only misjudges a few calls. */
public final class RecentSpeed {
    /** Less than a trip to another machine through a local proxy usually takes. */
    private static final long QUICK_NANOS = TimeUnit.MICROSECONDS.toNanos(300);

    private static final long SLOW_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

    /** On a busy machine most calls also wait for a CPU, so one quick call vouches for several. */
    private static final int CALLS_VOUCHED_FOR = 16;

    private int credit;

    public boolean isQuick() {
        return credit > 0;
    }

    public void note(long nanos) {
        credit = nanos < QUICK_NANOS ? CALLS_VOUCHED_FOR : nanos < SLOW_NANOS ? Math.max(0, credit - 1) : 0;
    }

    public void forget() {
        credit = 0;
    }
}
