package dev.bt.internal.value;

import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.Operator;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks library values for their part in operators, comparisons and the uses of an object. */
public final class LibraryValues {
    private static final BigDecimal LEAST_INT = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST_INT = BigDecimal.valueOf(Long.MAX_VALUE);

    private LibraryValues() {}

    /** The result of an operator, or null if neither operand gives one. */
    public static @Nullable Object operate(Operator operator, Object a, Object b) {
        Object result = a instanceof LibraryValue left ? left.operate(operator, b, true) : null;
        return result == null && b instanceof LibraryValue right ? right.operate(operator, a, false) : result;
    }

    /** A number with the sign of {@code a - b}, or null if neither can be compared with the other. */
    public static @Nullable Double order(Object a, Object b) {
        Double order = a instanceof LibraryValue left ? left.order(b) : null;
        if (order != null) {
            return order;
        }
        Double reversed = b instanceof LibraryValue right ? right.order(a) : null;
        return reversed == null ? null : Double.valueOf(-reversed);
    }

    /** Whether it is a library value of a type that has an order. */
    public static boolean isOrdered(Object value) {
        return value instanceof LibraryValue library && library.order(library) != null;
    }

    /** The number that a library value is, or null. */
    public static @Nullable BigDecimal numberIn(Object value) {
        return value instanceof LibraryValue library ? library.asNumber() : null;
    }

    /** The whole part, or the nearest Int to it, as for a Float. */
    static long wholePart(BigDecimal number) {
        return number.max(LEAST_INT).min(GREATEST_INT).longValue();
    }

    /** Whether it is a library value that stands for an object. */
    public static boolean hasKeys(Object value) {
        return value instanceof LibraryValue library && library.keys() != null;
    }

    /** A new object with the properties of a library value that stands for one; any other value as it is. */
    public static Object asObject(Object value) {
        if (!(value instanceof LibraryValue library)) {
            return value;
        }
        List<String> keys = library.keys();
        if (keys == null) {
            return value;
        }
        BtObject object = new BtObject();
        for (String key : keys) {
            object.put(key, Objects.requireNonNullElse(library.property(key), Nil.EMPTY));
        }
        return object;
    }
}
