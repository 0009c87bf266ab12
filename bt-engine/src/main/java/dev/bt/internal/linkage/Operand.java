package dev.bt.internal.linkage;

/** Which values a method that {@link Performs} an operation takes for one operand, and as which Java parameters. */
public enum Operand {
    /** A {@code long}. The method is chosen only if the operand is surely an Int. */
    ONLY_INT,
    /** A {@code double}. The method is chosen only if the operand is surely a Float. */
    ONLY_FLOAT,
    /** A {@code double}. The method is chosen only if the operand is surely an Int or surely a Float. */
    ONLY_NUMBER,
    /** A pair. The method is chosen only if the operand is surely a String. */
    ONLY_STRING,
    /** A {@code long}, for an operand that the compiler itself has made an Int. */
    KNOWN_INT,
    /** An {@code int}, for a constant. */
    SMALL_INT,
    /** Any value as one reference, cast to the parameter's class. */
    BOXED,
    /** Any value as an {@code Object} and a {@code long}. */
    PAIR,
    /** A pair whose tag the site tests first, so that the JIT learns which tags occur there. */
    PROBED,
    /** The reference of a pair without its bits, cast to the parameter's class. */
    REFERENCE,
    /** A {@code boolean}: whether the value counts as true. */
    TRUTH
}
