package dev.bt.internal.compile.ir;

/** What the compiler knows of a value, which decides how the JVM holds it. */
public enum Type {
    /** The code is never reached, or never ends. */
    NONE,
    /** A {@code long}. */
    INT,
    /** A {@code double}. */
    FLOAT,
    /** A {@code boolean}. */
    BOOL,
    /** A reference to a string. */
    STRING,
    /** A reference to anything but an unboxed number. */
    REF,
    /** A pair. */
    ANY,
    /** A pair whose reference is null if the variable is unbound. */
    UNSET;

    public boolean isPrimitive() {
        return this == INT || this == FLOAT || this == BOOL;
    }

    public boolean isPair() {
        return this == ANY || this == UNSET;
    }

    /** The narrowest type that holds both. */
    public Type join(Type other) {
        if (this == other || other == NONE) {
            return this;
        } else if (this == NONE) {
            return other;
        } else if (this == UNSET || other == UNSET) {
            return UNSET;
        }
        return isNeverNumber() && other.isNeverNumber() ? REF : ANY;
    }

    private boolean isNeverNumber() {
        return this == BOOL || this == STRING || this == REF;
    }
}
