package dev.bt.internal.lib.text;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.text.LargeNumbers;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;

/** The methods of Ints and Floats. */
@MethodsOf(Number.class)
public final class NumberMethods {
    private NumberMethods() {}

    /** What {@code number()} gives. */
    public static Object numberOf(Object value) {
        if (value instanceof Number) {
            return value;
        } else if (value instanceof Boolean) {
            return Values.toInt(value);
        } else if (!Values.isString(value) && LibraryValues.numberIn(value) == null) {
            return Nil.NULL;
        }
        Number number = NumberSyntax.parseNumber(Values.text(value));
        return number != null ? number : Nil.NULL;
    }

    @Builtin(name = "to_string", doc = "The number as text.", example = "print 2.50.to_string()", prints = "2.5")
    public static String text(Number number) {
        return Values.text(number);
    }

    @Builtin(
            name = "to_number",
            doc = "The number itself, so that the call works on input that may be either a String or a number.",
            example = "print (7).to_number()",
            prints = "7")
    public static Number toNumber(Number number) {
        return number;
    }

    @Builtin(name = "len", doc = "The length of the number's text.", example = "print (-1.5).len()", prints = "4")
    public static int len(Number number) {
        return Values.text(number).length();
    }

    @Builtin(
            name = "to_fixed",
            doc = "The number with exactly `digits` decimals. It rounds the binary value, and ties go to the even"
                    + " digit; for prices see `format_number`.",
            example = "print (3.14159).to_fixed(2) + ' ' + (2.5).to_fixed()",
            prints = "3.14 2")
    public static String toFixed(Number number, @Default("0") long digits) {
        return number instanceof Long whole
                ? NumberText.fixed(whole.longValue(), digits)
                : NumberText.fixed(number.doubleValue(), digits);
    }

    @Builtin(
            name = "to_exponential",
            doc = "The number in scientific notation with `digits` decimals.",
            example = "print (31400).to_exponential(2)",
            prints = "3.14e4")
    public static String toExponential(Number number, @Default("6") long digits) {
        return NumberText.exponential(number.doubleValue(), digits);
    }

    @Builtin(
            name = "format_number",
            doc = "The number for people to read: `digits` decimals, halves rounded away from zero, and"
                    + " `separator` between thousands. If that is `'.'`, the decimal mark is a comma.",
            example = "print (1234567.005).format_number(2)",
            prints = "1,234,567.01")
    public static String formatNumber(Number number, @Default("0") long digits, @Default(",") String separator) {
        return NumberText.grouped(number, digits, separator);
    }

    @Builtin(
            name = "to_radix",
            doc = "The whole part of the number in a base from 2 to 36. In bases 2, 8 and 16 a negative number"
                    + " shows its 64 bits.",
            example = "print (255).to_radix(16)",
            prints = "ff")
    public static String toRadix(Number number, @Default("10") long radix) {
        return Radix.text(number.longValue(), Radix.checked(radix, "to_radix"));
    }

    @Builtin(
            name = "to_char",
            doc = "The character with this code point, or `null` if there is none.",
            example = "print (233).to_char()",
            prints = "é")
    public static Object toChar(Number number) {
        long code = number.longValue();
        boolean isSurrogate = code >= Character.MIN_SURROGATE && code <= Character.MAX_SURROGATE;
        return code < 0 || code > Character.MAX_CODE_POINT || isSurrogate ? Nil.NULL : Values.character((int) code);
    }

    @Builtin(
            name = "compare",
            doc = "-1, 0 or 1 as the number is less than, equal to or greater than `other`.",
            example = "print [10, 9].sort((a, b) -> a.compare(b))",
            prints = "[9,10]")
    public static int compare(Number number, Object other) {
        if (other instanceof LibraryValue library && library.asNumber() != null) {
            return -compareWith(library, number);
        }
        if (!(numberOf(other) instanceof Number second)) {
            throw notComparable(other);
        }
        boolean mayBeRounded = Values.isString(other) && LargeNumbers.isLarge(second.doubleValue());
        return mayBeRounded && number.doubleValue() == second.doubleValue()
                ? LargeNumbers.compare(number, other.toString())
                : order(number, second);
    }

    /** {@code compare} for a library value that is a number. NaN comes last. */
    public static int compareWith(LibraryValue number, Object other) {
        Double order = number.order(other);
        if (order == null) {
            throw notComparable(other);
        }
        return order.isNaN() ? -1 : (int) Math.signum(order);
    }

    private static RuntimeException notComparable(Object other) {
        return notANumber("compare() needs a number for 'other', found " + Values.typeName(other), other);
    }

    /** Text that spells no number is bad data; any other type is a mistake in the program. */
    public static RuntimeException notANumber(String message, Object value) {
        return Values.isString(value) ? Thrown.outside("number", message, null) : new Fault(message);
    }

    /** A total order of Ints and Floats by their exact values, with NaN last. */
    public static int order(Number a, Number b) {
        if (a instanceof Long x && b instanceof Long y) {
            return Long.compare(x, y);
        }
        // Adding zero turns -0 into 0.
        int rough = Double.compare(a.doubleValue() + 0.0, b.doubleValue() + 0.0);
        return rough != 0 || (a instanceof Double && b instanceof Double) ? rough : exact(a).compareTo(exact(b));
    }

    private static BigDecimal exact(Number number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(number.doubleValue());
    }

    @Builtin(
            name = "is_int",
            doc = "Whether the number is whole, be it an Int or a Float.",
            example = "print [(3.0).is_int(), (3.5).is_int()]",
            prints = "[true,false]")
    public static boolean isInt(Number number) {
        return number.doubleValue() - Math.rint(number.doubleValue()) == 0;
    }

    @Builtin(
            name = "is_float",
            doc = "Whether the type is Float.",
            example = "print [(3.0).is_float(), (3).is_float()]",
            prints = "[true,false]")
    public static boolean isFloat(Number number) {
        return number instanceof Double;
    }

    @Builtin(
            name = "is_finite",
            doc = "Whether the number is neither infinite nor NaN.",
            example = "print float('inf').is_finite()",
            prints = "false")
    public static boolean isFinite(Number number) {
        return Double.isFinite(number.doubleValue());
    }
}
