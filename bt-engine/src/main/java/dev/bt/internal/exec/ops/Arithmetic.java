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
import static java.lang.Double.longBitsToDouble;

import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.GrowingText;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;

/** The arithmetic operators. */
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
        if (Values.isString(a) || Values.isString(b)) {
            return concat(a, x, b, y);
        }
        return isFloat("+", a, b) ? run.ofFloat(real(a, x) + real(b, y)) : run.ofInt(whole(a, x) + whole(b, y));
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
        if (b == INT && a instanceof String text && text.length() < GrowingText.SHORTEST && y == (int) y) {
            // HotSpot writes the digits of an int straight into the result.
            return text + (int) y;
        }
        return GrowingText.concat(Values.isString(a) ? a : Values.text(a, x), Values.text(b, y));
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
            takes = {ONLY_FLOAT, PROBED})
    public static double subtract(double x, Object b, long y) {
        return x - realOperand("-", 1, b, y);
    }

    @Performs(
            op = Op.SUBTRACT,
            takes = {PROBED, ONLY_FLOAT})
    public static double subtract(Object a, long x, double y) {
        return realOperand("-", 0, a, x) - y;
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
        return isFloat("-", a, b) ? run.ofFloat(real(a, x) - real(b, y)) : run.ofInt(whole(a, x) - whole(b, y));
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
            takes = {ONLY_FLOAT, PROBED})
    public static double multiply(double x, Object b, long y) {
        return x * realOperand("*", 1, b, y);
    }

    @Performs(
            op = Op.MULTIPLY,
            takes = {PROBED, ONLY_FLOAT})
    public static double multiply(Object a, long x, double y) {
        return realOperand("*", 0, a, x) * y;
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
        return isFloat("*", a, b) ? run.ofFloat(real(a, x) * real(b, y)) : run.ofInt(whole(a, x) * whole(b, y));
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
            takes = {PROBED, PROBED})
    public static double divide(Object a, long x, Object b, long y) {
        return divide(realOperand("/", 0, a, x), realOperand("/", 1, b, y));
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
        return isFloat("%", a, b)
                ? run.ofFloat(remainder(real(a, x), real(b, y)))
                : run.ofInt(remainder(whole(a, x), whole(b, y)));
    }

    @Performs(
            op = Op.POWER,
            takes = {PROBED, PROBED},
            gives = Gives.PAIR)
    public static Object power(Object a, long x, Object b, long y, Run run) {
        double power = power(realOperand("**", 0, a, x), realOperand("**", 1, b, y));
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
        if (a != FLOAT) {
            throw wrongOperand(delta > 0 ? "++" : "--", 0, a);
        }
        return run.ofFloat(increment(longBitsToDouble(x), delta));
    }

    /** An operand of a bit operator. */
    static long wholeOperand(String operator, int side, Object ref, long bits) {
        requireNumeric(operator, side, ref);
        return Values.toInt(ref, bits);
    }

    private static double realOperand(String operator, int side, Object ref, long bits) {
        if (ref == FLOAT) {
            return longBitsToDouble(bits);
        }
        return (double) (ref == INT ? bits : wholeOperand(operator, side, ref, bits));
    }

    /** Whether arithmetic on these operands gives a Float; a fault if it gives nothing. */
    private static boolean isFloat(String operator, Object a, Object b) {
        requireNumeric(operator, 0, a);
        requireNumeric(operator, 1, b);
        return a == FLOAT || b == FLOAT;
    }

    private static void requireNumeric(String operator, int side, Object ref) {
        if (ref != INT && ref != FLOAT && !(ref instanceof Boolean)) {
            throw wrongOperand(operator, side, ref);
        }
    }

    private static double real(Object ref, long bits) {
        return ref == FLOAT ? longBitsToDouble(bits) : (double) whole(ref, bits);
    }

    private static long whole(Object ref, long bits) {
        return ref == INT ? bits : (Boolean) ref ? 1 : 0;
    }

    private static Fault wrongOperand(String operator, int side, Object ref) {
        Object value = Tag.box(ref, 0);
        return new OperandFault("'" + operator + "' needs a number, found " + Values.typeName(value), side, value);
    }

    private static Fault zeroDivisor() {
        return new Fault("division by zero");
    }
}
