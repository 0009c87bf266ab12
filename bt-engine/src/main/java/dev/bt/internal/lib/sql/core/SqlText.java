package dev.bt.internal.lib.sql.core;

import org.jspecify.annotations.Nullable;

/** The text of a statement, and what its dialect can tell from it without a server. */
public interface SqlText {
    /** What a statement may leave behind on its connection. */
    enum Trace {
        NONE,
        RESETTABLE,
        /** It outlasts a reset, as the choice of a database does. */
        LASTING;

        public Trace with(Trace other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    /** What a statement does to a transaction, if it succeeds. */
    enum Effect {
        NONE,
        /** It writes, unless it matches no row. */
        WRITES,
        /** It runs a procedure, which may write whatever count it reports. */
        CALLS,
        BEGINS,
        COMMITS,
        ROLLS_BACK,
        STOPS_AUTO_COMMIT,
        STARTS_AUTO_COMMIT
    }

    /** The parentheses after {@code VALUES}, with {@code end} just past them. */
    record Group(int start, int end) {}

    String text();

    int placeholderCount();

    /** The offset of a placeholder in the text. */
    int placeholderAt(int index);

    /** Whether the placeholder is all that an {@code IN (...)} holds. */
    boolean isWholeList(int index);

    Effect effect();

    /** Whether later statements of the same script may depend on what this one leaves on the connection. */
    boolean keepsConnection();

    /** Whether it is safe to run twice. */
    boolean onlyReads();

    /** The group to repeat, if this is an INSERT that ends with one row of values that holds every placeholder. */
    @Nullable
    Group insertGroup();
}
