package dev.bt.internal.lib.decimal;

import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Operator;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** An exact decimal number, which keeps its scale as {@link BigDecimal} does but is equal to others by value. */
public final class Decimal extends LibraryValue implements Comparable<Decimal> {
    private static final int MOST_DIGITS = 1000;

    /** Leaves room for a sign, a point and an exponent. Reading digits takes quadratic time, so longer text is refused. */
    private static final int LONGEST_TEXT = MOST_DIGITS + 20;

    private final BigDecimal value;

    private Decimal(BigDecimal value) {
        this.value = value;
    }

    /** A fault if its text would have more than 1,000 digits. */
    public static Decimal of(BigDecimal value) {
        if (digitsOf(value) > MOST_DIGITS) {
            throw tooLong();
        }
        return new Decimal(value);
    }

    /** What {@code decimal()} gives, with null for anything that is no number. */
    public static @Nullable Decimal from(Object value) {
        if (value instanceof Decimal decimal) {
            return decimal;
        }
        BigDecimal number = Values.isString(value) ? parse(value.toString()) : exact(value);
        return number == null || value instanceof Boolean ? null : of(number);
    }

    public BigDecimal toBigDecimal() {
        return value;
    }

    private static long digitsOf(BigDecimal number) {
        long scale = number.scale();
        return scale < 0 ? number.precision() - scale : Math.max(number.precision(), scale);
    }

    private static Fault tooLong() {
        return new Fault("a Decimal cannot have more than " + MOST_DIGITS + " digits; round() it as you go");
    }

    private static @Nullable BigDecimal parse(String text) {
        String trimmed = NumberSyntax.trim(text);
        // The words for NaN and infinity end in a letter.
        if (NumberSyntax.parseFloat(trimmed) == null || trimmed.charAt(trimmed.length() - 1) > '9') {
            return null;
        } else if (trimmed.length() > LONGEST_TEXT) {
            throw tooLong();
        }
        try {
            return new BigDecimal(trimmed);
        } catch (NumberFormatException exponentTooLarge) {
            throw tooLong();
        }
    }

    /** The value of a finite number or a Bool, and otherwise null. A Float counts as its shortest text. */
    private static @Nullable BigDecimal exact(Object value) {
        if (value instanceof Long || value instanceof Boolean) {
            return BigDecimal.valueOf(Values.toInt(value));
        } else if (value instanceof Double number) {
            return Double.isFinite(number) ? new BigDecimal(NumberSyntax.text(number)) : null;
        }
        return LibraryValues.numberIn(value);
    }

    @Override
    public @Nullable Object operate(Operator operator, Object other, boolean isLeft) {
        BigDecimal operand = exact(other);
        if (operand == null) {
            if (other instanceof Double) {
                throw new Fault("'" + operator.symbol() + "' with a Decimal needs a finite number, found "
                        + Values.text(other));
            }
            return null;
        }
        BigDecimal x = isLeft ? value : operand;
        BigDecimal y = isLeft ? operand : value;
        return of(
                switch (operator) {
                    case ADD -> x.add(y);
                    case SUBTRACT -> x.subtract(y);
                    case MULTIPLY -> x.multiply(y);
                    case DIVIDE -> x.divide(divisor(y), MathContext.DECIMAL128);
                    case REMAINDER -> x.remainder(divisor(y));
                    case POWER -> power(x, y);
                });
    }

    private static BigDecimal divisor(BigDecimal number) {
        if (number.signum() == 0) {
            throw new Fault("division by zero");
        }
        return number;
    }

    /** Exact while that surely fits, and otherwise as precise as a division. */
    private static BigDecimal power(BigDecimal base, BigDecimal exponent) {
        if (exponent.stripTrailingZeros().scale() > 0) {
            throw new Fault("'**' with a Decimal needs a whole exponent; use Math.pow() for a Float");
        }
        try {
            int times = exponent.intValueExact();
            if (times < 0) {
                return divisor(base).pow(times, MathContext.DECIMAL128);
            }
            return digitsOf(base) * times <= MOST_DIGITS ? base.pow(times) : base.pow(times, MathContext.DECIMAL128);
        } catch (ArithmeticException overflow) {
            throw tooLong();
        }
    }

    /** Rounded to exactly that many decimals, or to tens for -1, and so on. */
    public Decimal rounded(long places, RoundingMode mode) {
        if (Math.abs((double) places) > MOST_DIGITS) {
            throw tooLong();
        }
        BigDecimal rounded = value.setScale((int) places, mode);
        return of(places < 0 ? rounded.setScale(0, RoundingMode.UNNECESSARY) : rounded);
    }

    @Override
    public @Nullable Double order(Object other) {
        if (other instanceof Double number && !Double.isFinite(number)) {
            return -number;
        }
        BigDecimal operand = Values.isString(other) ? compared(other.toString()) : exact(other);
        return operand == null ? null : Double.valueOf(value.compareTo(operand));
    }

    /** Blank text counts as 0 in a comparison, as it does against an Int. */
    private static @Nullable BigDecimal compared(String text) {
        return NumberSyntax.trim(text).isEmpty() ? BigDecimal.ZERO : parse(text);
    }

    @Override
    public int compareTo(Decimal other) {
        return value.compareTo(other.value);
    }

    @Override
    public BigDecimal asNumber() {
        return value;
    }

    @Override
    public String typeName() {
        return "Decimal";
    }

    @Override
    public String text() {
        // The two agree at these scales, and toString is several times as quick.
        return value.scale() >= 0 && value.scale() <= 6 ? value.toString() : value.toPlainString();
    }

    @Override
    public boolean isTruthy() {
        return value.signum() != 0;
    }

    @Override
    public boolean isShareable() {
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decimal decimal && compareTo(decimal) == 0;
    }

    @Override
    public int hashCode() {
        return value.stripTrailingZeros().hashCode();
    }

    @Override
    public String toString() {
        return text();
    }
}
