package dev.bt.internal.compile.ir;

/** How a consumer wants a value on the JVM's stack. */
public enum StackForm {
    /** Not at all. */
    VOID,
    LONG,
    DOUBLE,
    /** Its truthiness, as a {@code boolean}. */
    TRUTH,
    /** A reference, boxed if need be. */
    BOXED,
    /** The reference of a pair, without its bits. */
    REFERENCE,
    /** A reference and its bits. */
    PAIR,
    /** A pair whose tag has first been tested in place, so that the JIT learns which tags occur at this spot. */
    PROBED,
    /** A reference, with its bits left in the run. */
    RESULT
}
