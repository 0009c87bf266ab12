package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/**
 * A value of a library type, such as a Date. Its methods are declared with {@code @Builtin}. Scripts compare two of
 * them with {@link #equals}, and cannot assign their properties.
 */
public abstract class LibraryValue {
    /** What happens to a name that is neither a method nor a property. */
    public enum UnknownName {
        /** It reads as a bound method, and calling it is a fault. */
        FAULT,
        /** It reads as a bound method, and calling it gives {@code empty}. */
        IGNORED,
        /** It reads as {@code empty}, and calling it gives {@code empty}. */
        EMPTY,
        /** As {@link #EMPTY}, but calling a name that no built-in type has is a fault. */
        EMPTY_UNLESS_TYPO
    }

    /** What {@code type()} gives. */
    public abstract String typeName();

    /** What {@code string()} gives. */
    public abstract String text();

    public boolean isTruthy() {
        return true;
    }

    /** A data property, or null if there is none of that name. */
    public @Nullable Object property(String name) {
        return null;
    }

    public UnknownName unknownName() {
        return UnknownName.FAULT;
    }
}
