package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.ONLY_FLOAT;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.ONLY_NUMBER;
import static dev.bt.internal.linkage.Operand.ONLY_STRING;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.value.Tag.FLOAT;
import static dev.bt.internal.value.Tag.INT;
import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.render.JoinedMarkup;
import dev.bt.internal.render.Markup;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Operator;

/**
 * The arithmetic operators. A library value may give any result, so only operands that are surely numbers give a result
 * of a known type.
 */
public final class Arithmetic {
    private Arithmetic() {}

    @Performs(
            op = Op.ADD,
            takes = {ONLY_INT, ONLY_INT})
    @Performs(
            op = Op.ADD_INTS,
            takes = {KNOWN_INT, KNOWN_INT})
    public static long add(long x, long y) {
        return x + y;
    }

    @Performs(
            op = Op.ADD,
            takes = {ONLY_NUMBER, ONLY_NUMBER})
    public static double add(double x, double y) {
        return x + y;
    }

    @Performs(
            op = Op.ADD,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object add(Object a, long x, Object b, long y, Run run) {
        if (a == INT && b == INT) {
            return run.ofInt(x + y);
        }
        if (a == FLOAT && b == FLOAT) {
            return run.ofFloat(longBitsToDouble(x) + longBitsToDouble(y));
        }
        return addMixed(a, x, b, y, run);
    }

    private static Object addMixed(Object a, long x, Object b, long y, Run run) {
        if (Tag.isNumber(a) && Tag.isNumber(b)) {
            return run.ofFloat(real(a, x) + real(b, y));
        }
        boolean joins = Values.isString(a) || Values.isString(b) || JoinedMarkup.concat(a, b) != null;
        return joins ? concat(a, x, b, y) : other(Operator.ADD, a, x, b, y, run);
    }

    /** {@code +} with a string on either side. */
    @Performs(
            op = Op.ADD,
            takes = {ONLY_STRING, PAIR},
            gives = Gives.STRING)
    @Performs(
            op = Op.ADD,
            takes = {PAIR, ONLY_STRING},
            gives = Gives.STRING)
    public static Object concat(Object a, long x, Object b, long y) {
        if (a instanceof String text
                && b instanceof String more
                && text.length() + (long) more.length() < GrowingText.SHORTEST) {
            return text.concat(more);
        }
        if (b == INT && a instanceof String text && text.length() < GrowingText.SHORTEST && y == (int) y) {
            // HotSpot writes the digits of an int straight into the result.
            return text + (int) y;
        }
        Markup markup = JoinedMarkup.concat(a, b);
        return markup != null
                ? markup
                : GrowingText.concat(Values.isString(a) ? a : Values.text(a, x), Values.text(b, y));
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {ONLY_INT, ONLY_INT})
    public static long subtract(long x, long y) {
        return x - y;
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {ONLY_NUMBER, ONLY_NUMBER})
    public static double subtract(double x, double y) {
        return x - y;
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {ONLY_FLOAT, PROBED},
            gives = Gives.PAIR)
    public static Object subtract(double x, Object b, long y, Run run) {
        return Tag.isNumber(b)
                ? run.ofFloat(x - real(b, y))
                : other(Operator.SUBTRACT, FLOAT, doubleToRawLongBits(x), b, y, run);
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {PROBED, ONLY_FLOAT},
            gives = Gives.PAIR)
    public static Object subtract(Object a, long x, double y, Run run) {
        return Tag.isNumber(a)
                ? run.ofFloat(real(a, x) - y)
                : other(Operator.SUBTRACT, a, x, FLOAT, doubleToRawLongBits(y), run);
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object subtract(Object a, long x, Object b, long y, Run run) {
        if (a == INT && b == INT) {
            return run.ofInt(x - y);
        }
        if (a == FLOAT && b == FLOAT) {
            return run.ofFloat(longBitsToDouble(x) - longBitsToDouble(y));
        }
        return subtractMixed(a, x, b, y, run);
    }

    private static Object subtractMixed(Object a, long x, Object b, long y, Run run) {
        return Tag.isNumber(a) && Tag.isNumber(b)
                ? run.ofFloat(real(a, x) - real(b, y))
                : other(Operator.SUBTRACT, a, x, b, y, run);
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {ONLY_INT, ONLY_INT})
    @Performs(
            op = Op.MULTIPLY_INTS,
            takes = {KNOWN_INT, KNOWN_INT})
    public static long multiply(long x, long y) {
        return x * y;
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {ONLY_NUMBER, ONLY_NUMBER})
    public static double multiply(double x, double y) {
        return x * y;
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {ONLY_FLOAT, PROBED},
            gives = Gives.PAIR)
    public static Object multiply(double x, Object b, long y, Run run) {
        return Tag.isNumber(b)
                ? run.ofFloat(x * real(b, y))
                : other(Operator.MULTIPLY, FLOAT, doubleToRawLongBits(x), b, y, run);
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {PROBED, ONLY_FLOAT},
            gives = Gives.PAIR)
    public static Object multiply(Object a, long x, double y, Run run) {
        return Tag.isNumber(a)
                ? run.ofFloat(real(a, x) * y)
                : other(Operator.MULTIPLY, a, x, FLOAT, doubleToRawLongBits(y), run);
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object multiply(Object a, long x, Object b, long y, Run run) {
        if (a == INT && b == INT) {
            return run.ofInt(x * y);
        }
        if (a == FLOAT && b == FLOAT) {
            return run.ofFloat(longBitsToDouble(x) * longBitsToDouble(y));
        }
        return multiplyMixed(a, x, b, y, run);
    }

    private static Object multiplyMixed(Object a, long x, Object b, long y, Run run) {
        return Tag.isNumber(a) && Tag.isNumber(b)
                ? run.ofFloat(real(a, x) * real(b, y))
                : other(Operator.MULTIPLY, a, x, b, y, run);
    }

    @Performs(
            op = Op.DIVIDE,
            takes = {ONLY_NUMBER, ONLY_NUMBER})
    public static double divide(double x, double y) {
        if (y == 0) {
            throw zeroDivisor();
        }
        return x / y;
    }

    @Performs(
            op = Op.DIVIDE,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object divide(Object a, long x, Object b, long y, Run run) {
        return Tag.isNumber(a) && Tag.isNumber(b)
                ? run.ofFloat(divide(real(a, x), real(b, y)))
                : other(Operator.DIVIDE, a, x, b, y, run);
    }

    @Performs(
            op = Op.REMAINDER,
            takes = {ONLY_INT, ONLY_INT})
    public static long remainder(long x, long y) {
        if (y == 0) {
            throw zeroDivisor();
        }
        return x % y;
    }

    @Performs(
            op = Op.REMAINDER,
            takes = {ONLY_NUMBER, ONLY_NUMBER})
    public static double remainder(double x, double y) {
        if (y == 0) {
            throw zeroDivisor();
        }
        return x % y;
    }

    @Performs(
            op = Op.REMAINDER,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object remainder(Object a, long x, Object b, long y, Run run) {
        return a == INT && b == INT ? run.ofInt(remainder(x, y)) : remainderMixed(a, x, b, y, run);
    }

    private static Object remainderMixed(Object a, long x, Object b, long y, Run run) {
        return Tag.isNumber(a) && Tag.isNumber(b)
                ? run.ofFloat(remainder(real(a, x), real(b, y)))
                : other(Operator.REMAINDER, a, x, b, y, run);
    }

    @Performs(
            op = Op.POWER,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object power(Object a, long x, Object b, long y, Run run) {
        if (!Tag.isNumber(a) || !Tag.isNumber(b)) {
            return other(Operator.POWER, a, x, b, y, run);
        }
        double power = power(real(a, x), real(b, y));
        return a == INT && b == INT && isIntPower(y, power) ? run.ofInt(intPower(x, y)) : wholeIfPossible(power, run);
    }

    /** Whether a power of two Ints is an Int, given its value as a Float. */
    public static boolean isIntPower(long exponent, double estimate) {
        return exponent == 1 || (exponent >= 0 && Math.abs(estimate) < 0x1p63);
    }

    /** Keeps the digits that a Float loses beyond 2 to the 53rd. */
    public static long intPower(long base, long exponent) {
        long power = 1;
        long square = base;
        for (long rest = exponent; rest > 0; rest >>= 1) {
            power *= (rest & 1) == 0 ? 1 : square;
            square *= square;
        }
        return power;
    }

    /** C's {@code pow}, which unlike Java's gives 1 for a base of 1 whatever the exponent. */
    public static double power(double base, double exponent) {
        return base == 1 || (base == -1 && Double.isInfinite(exponent)) ? 1 : Math.pow(base, exponent);
    }

    /** The pair of an Int if the value is whole and fits one, and otherwise of a Float. */
    public static Object wholeIfPossible(double value, Run run) {
        long whole = (long) value;
        return whole == value && whole != Long.MAX_VALUE ? run.ofInt(whole) : run.ofFloat(value);
    }

    /** {@code ++} and {@code --}. */
    @Performs(
            op = Op.INCREMENT,
            takes = {ONLY_INT, KNOWN_INT})
    public static long increment(long x, long delta) {
        return x + delta;
    }

    @Performs(
            op = Op.INCREMENT,
            takes = {ONLY_FLOAT, KNOWN_INT})
    public static double increment(double x, long delta) {
        return x + (double) delta;
    }

    @Performs(
            op = Op.INCREMENT,
            takes = {PROBED, KNOWN_INT},
            gives = Gives.PAIR)
    public static Object increment(Object a, long x, long delta, Run run) {
        if (a == INT) {
            return run.ofInt(increment(x, delta));
        }
        return a == FLOAT ? run.ofFloat(increment(longBitsToDouble(x), delta)) : incrementOther(a, delta, run);
    }

    private static Object incrementOther(Object value, long delta, Run run) {
        Object result = LibraryValues.operate(Operator.ADD, value, delta);
        if (result == null) {
            throw wrongOperand(delta > 0 ? "++" : "--", 0, value);
        }
        return run.unboxed(result);
    }

    /** An operator with an operand that is no Int or Float: a library value decides, and a Bool counts as an Int. */
    private static Object other(Operator operator, Object a, long x, Object b, long y, Run run) {
        Object result = LibraryValues.operate(operator, Tag.box(a, x), Tag.box(b, y));
        if (result != null) {
            return run.unboxed(result);
        }
        requireNumeric(operator.symbol(), 0, a);
        requireNumeric(operator.symbol(), 1, b);
        if (a instanceof LibraryValue || b instanceof LibraryValue) {
            throw new Fault("'" + operator.symbol() + "' does not apply to " + Values.typeName(Tag.box(a, x)) + " and "
                    + Values.typeName(Tag.box(b, y)));
        }
        Object left = Tag.isNumber(a) ? a : INT;
        Object right = Tag.isNumber(b) ? b : INT;
        long leftBits = Tag.isNumber(a) ? x : Values.toInt(a);
        long rightBits = Tag.isNumber(b) ? y : Values.toInt(b);
        return switch (operator) {
            case ADD -> add(left, leftBits, right, rightBits, run);
            case SUBTRACT -> subtract(left, leftBits, right, rightBits, run);
            case MULTIPLY -> multiply(left, leftBits, right, rightBits, run);
            case DIVIDE -> divide(left, leftBits, right, rightBits, run);
            case REMAINDER -> remainder(left, leftBits, right, rightBits, run);
            case POWER -> power(left, leftBits, right, rightBits, run);
        };
    }

    /** An operand of a bit operator. */
    static long wholeOperand(String operator, int side, Object ref, long bits) {
        requireNumeric(operator, side, ref);
        return Values.toInt(ref, bits);
    }

    private static void requireNumeric(String operator, int side, Object ref) {
        if (!Tag.isNumber(ref) && !(ref instanceof Boolean) && LibraryValues.numberIn(ref) == null) {
            throw wrongOperand(operator, side, ref);
        }
    }

    /** The value of an Int's or a Float's pair. */
    private static double real(Object tag, long bits) {
        return tag == FLOAT ? longBitsToDouble(bits) : (double) bits;
    }

    private static Fault wrongOperand(String operator, int side, Object ref) {
        Object value = Tag.box(ref, 0);
        return new OperandFault("'" + operator + "' needs a number, found " + Values.typeName(value), side, value);
    }

    private static Fault zeroDivisor() {
        return new Fault("division by zero");
    }
}
