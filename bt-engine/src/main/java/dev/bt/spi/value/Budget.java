package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** What the making of values may cost one script, in time and in memory. */
public interface Budget {
    /** One round out of this many, plus one, looks at the time. */
    int POLL_MASK = 0xfff;

    /** Raises a fault if the script must stop. */
    void checkTime();

    /** The most memory that a single value may take. */
    long largestValue();

    /** The most bytes in a Bytes value. */
    long largestBytes();

    /** The budget of the script on this thread, if there is one. */
    static @Nullable Budget current() {
        return Thread.currentThread() instanceof BudgetedThread thread ? thread.budget() : null;
    }

    /** Checks the time of the script on this thread, if any. Long built-ins call it at bounded intervals. */
    static void poll() {
        Budget budget = current();
        if (budget != null) {
            budget.checkTime();
        }
    }

    /** As {@link #poll()}, in one round out of some thousands of a loop that counts its rounds. */
    static void poll(int round) {
        if ((round & POLL_MASK) == POLL_MASK) {
            poll();
        }
    }
}
