package dev.bt.spi.value;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value of a library type, such as a Date. Its methods are declared with {@code @Builtin}. {@code ===}, and so
 * {@code contains} and {@code unique}, use {@link #equals}. Scripts cannot assign its properties.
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
        /** As {@link #EMPTY}, but calling a name that no String, number, Array, Object or Bytes has is a fault. */
        EMPTY_UNLESS_TYPO,
        /** It reads as {@code empty}, and calling it is a fault. */
        EMPTY_WITHOUT_METHODS
    }

    /** What {@code type()} gives. */
    public abstract String typeName();

    /** What {@code string()} gives, unless the value has {@link #keys}. */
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

    /**
     * The names of the properties, if the value stands for an object: {@code for}, destructuring, printing and JSON
     * then treat it as one. Otherwise null.
     */
    public @Nullable List<String> keys() {
        return null;
    }

    /** The methods that are not declared with {@code @Builtin}, or null. They are looked for first. */
    public @Nullable MethodTable methods() {
        return null;
    }

    /**
     * The result of an operator, or null if it does not apply to these operands. The left operand is asked first.
     * {@code +} with a String joins, and is never asked for.
     *
     * @param isLeft whether this value is the left operand
     */
    public @Nullable Object operate(Operator operator, Object other, boolean isLeft) {
        return null;
    }

    /**
     * A number with the sign of this value minus the other, which decides {@code <}, {@code ==} and sorting. It is NaN
     * if the other is, and null if the two cannot be compared.
     */
    public @Nullable Double order(Object other) {
        return null;
    }

    /** The number that the value is, for {@code int()}, {@code float()} and numeric parameters; or null. */
    public @Nullable BigDecimal asNumber() {
        return null;
    }

    /** The script value that is written for this one in JSON, unless it has {@link #keys}. */
    public Object asJson() {
        return text();
    }

    /** Whether any thread may use the value, so that it passes to tasks, workers and topics as itself. */
    public boolean isShareable() {
        return false;
    }
}
