package dev.bt.internal.value;

/** The state of one {@code for} loop over something other than an Int or an Array. */
public abstract class Cursor {
    /** Moves to the next round, and tells whether there is one. */
    public abstract boolean advance();

    public abstract Object value();

    /** The value as a pair (see {@link Tag}). */
    public Object load(Register register) {
        return register.unboxed(value());
    }

    /** The key of the current round, which is the {@code round}th from 0. */
    public Object key(long round) {
        return round;
    }
}
