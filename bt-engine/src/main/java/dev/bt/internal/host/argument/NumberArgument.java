package dev.bt.internal.host.argument;

import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** A number, or text that spells one, as long as no digit is lost. */
final class NumberArgument extends ArgumentType {
    private static final List<Class<?>> FOR_INT = List.of(
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            BigInteger.class,
            BigDecimal.class,
            Double.class,
            Float.class,
            Number.class);
    private static final List<Class<?>> FOR_FLOAT = List.of(
            Double.class,
            Float.class,
            BigDecimal.class,
            Number.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class,
            BigInteger.class);
    private static final List<Class<?>> FOR_DECIMAL = List.of(
            BigDecimal.class,
            Number.class,
            Double.class,
            Float.class,
            BigInteger.class,
            Long.class,
            Integer.class,
            Short.class,
            Byte.class);

    private final Class<?> boxed;
    private final int costOfInt;

    NumberArgument(Class<?> raw, Class<?> boxed) {
        super(raw);
        this.boxed = boxed;
        this.costOfInt = FOR_INT.indexOf(boxed);
    }

    static boolean handles(Class<?> boxed) {
        return FOR_INT.contains(boxed);
    }

    @Override
    int costOfData(Object value) {
        if (value instanceof Long) {
            return costOfInt;
        } else if (value instanceof Double) {
            return FOR_FLOAT.indexOf(boxed);
        } else if (value instanceof Decimal) {
            return FOR_DECIMAL.indexOf(boxed);
        }
        return Values.isString(value) ? ACROSS_KINDS + costOfInt : UNFIT;
    }

    @Override
    Object convertData(Object value, int depth) {
        if (boxed.isInstance(value)) {
            return value;
        } else if (value instanceof Double number && !Double.isFinite(number) && boxed == Float.class) {
            return number.floatValue();
        }
        Decimal decimal = Decimal.from(value);
        try {
            if (decimal != null) {
                return exactly(decimal.toBigDecimal());
            }
        } catch (ArithmeticException lossy) {
            // The one message below serves both mistakes.
        }
        throw mismatch(value);
    }

    private Number exactly(BigDecimal number) {
        if (boxed == Long.class) {
            return number.longValueExact();
        } else if (boxed == Integer.class) {
            return number.intValueExact();
        } else if (boxed == Short.class) {
            return number.shortValueExact();
        } else if (boxed == Byte.class) {
            return number.byteValueExact();
        } else if (boxed == BigInteger.class) {
            return number.toBigIntegerExact();
        } else if (boxed != Double.class && boxed != Float.class) {
            return number;
        }
        Number near = boxed == Float.class ? (Number) number.floatValue() : (Number) number.doubleValue();
        boolean isSame = Double.isFinite(near.doubleValue())
                && (new BigDecimal(near.toString()).compareTo(number) == 0
                        || new BigDecimal(near.doubleValue()).compareTo(number) == 0);
        if (!isSame) {
            throw new ArithmeticException();
        }
        return near;
    }
}
