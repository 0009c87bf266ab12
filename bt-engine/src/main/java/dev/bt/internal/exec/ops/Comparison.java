package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.ONLY_FLOAT;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.ONLY_STRING;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.TRUTH;
import static dev.bt.internal.value.Tag.FLOAT;
import static dev.bt.internal.value.Tag.INT;

import dev.bt.internal.exec.text.LargeNumbers;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The orderings, the equalities and the logical tests. */
public final class Comparison {
    private Comparison() {}

    @Performs(
            op = Op.LESS,
            takes = {ONLY_INT, ONLY_INT})
    public static boolean less(long x, long y) {
        return x < y;
    }

    @Performs(
            op = Op.LESS,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    public static boolean less(double x, double y) {
        return x < y;
    }

    @Performs(
            op = Op.LESS,
            takes = {ONLY_INT, ONLY_FLOAT})
    public static boolean less(long x, double y) {
        return LargeNumbers.difference(x, y) < 0;
    }

    @Performs(
            op = Op.LESS,
            takes = {ONLY_FLOAT, ONLY_INT})
    public static boolean less(double x, long y) {
        return -LargeNumbers.difference(y, x) < 0;
    }

    @Performs(
            op = Op.LESS,
            takes = {PROBED, PROBED})
    public static boolean less(Object a, long x, Object b, long y) {
        return (a == INT && b == INT) ? x < y : difference(a, x, b, y) < 0;
    }

    @Performs(
            op = Op.LESS_EQUAL,
            takes = {ONLY_INT, ONLY_INT})
    public static boolean lessEqual(long x, long y) {
        return x <= y;
    }

    @Performs(
            op = Op.LESS_EQUAL,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    public static boolean lessEqual(double x, double y) {
        return x <= y;
    }

    @Performs(
            op = Op.LESS_EQUAL,
            takes = {ONLY_INT, ONLY_FLOAT})
    public static boolean lessEqual(long x, double y) {
        return LargeNumbers.difference(x, y) <= 0;
    }

    @Performs(
            op = Op.LESS_EQUAL,
            takes = {ONLY_FLOAT, ONLY_INT})
    public static boolean lessEqual(double x, long y) {
        return -LargeNumbers.difference(y, x) <= 0;
    }

    @Performs(
            op = Op.LESS_EQUAL,
            takes = {PROBED, PROBED})
    public static boolean lessEqual(Object a, long x, Object b, long y) {
        return (a == INT && b == INT) ? x <= y : difference(a, x, b, y) <= 0;
    }

    @Performs(
            op = Op.GREATER,
            takes = {ONLY_INT, ONLY_INT})
    public static boolean greater(long x, long y) {
        return x > y;
    }

    @Performs(
            op = Op.GREATER,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    public static boolean greater(double x, double y) {
        return x > y;
    }

    @Performs(
            op = Op.GREATER,
            takes = {ONLY_INT, ONLY_FLOAT})
    public static boolean greater(long x, double y) {
        return LargeNumbers.difference(x, y) > 0;
    }

    @Performs(
            op = Op.GREATER,
            takes = {ONLY_FLOAT, ONLY_INT})
    public static boolean greater(double x, long y) {
        return -LargeNumbers.difference(y, x) > 0;
    }

    @Performs(
            op = Op.GREATER,
            takes = {PROBED, PROBED})
    public static boolean greater(Object a, long x, Object b, long y) {
        return (a == INT && b == INT) ? x > y : difference(a, x, b, y) > 0;
    }

    @Performs(
            op = Op.GREATER_EQUAL,
            takes = {ONLY_INT, ONLY_INT})
    public static boolean greaterEqual(long x, long y) {
        return x >= y;
    }

    @Performs(
            op = Op.GREATER_EQUAL,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    public static boolean greaterEqual(double x, double y) {
        return x >= y;
    }

    @Performs(
            op = Op.GREATER_EQUAL,
            takes = {ONLY_INT, ONLY_FLOAT})
    public static boolean greaterEqual(long x, double y) {
        return LargeNumbers.difference(x, y) >= 0;
    }

    @Performs(
            op = Op.GREATER_EQUAL,
            takes = {ONLY_FLOAT, ONLY_INT})
    public static boolean greaterEqual(double x, long y) {
        return -LargeNumbers.difference(y, x) >= 0;
    }

    @Performs(
            op = Op.GREATER_EQUAL,
            takes = {PROBED, PROBED})
    public static boolean greaterEqual(Object a, long x, Object b, long y) {
        return (a == INT && b == INT) ? x >= y : difference(a, x, b, y) >= 0;
    }

    @Performs(
            op = Op.EQUAL,
            takes = {ONLY_INT, ONLY_INT})
    @Performs(
            op = Op.SAME,
            takes = {ONLY_INT, ONLY_INT})
    public static boolean equal(long x, long y) {
        return x == y;
    }

    @Performs(
            op = Op.EQUAL,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    @Performs(
            op = Op.SAME,
            takes = {ONLY_FLOAT, ONLY_FLOAT})
    public static boolean equal(double x, double y) {
        return x == y;
    }

    @Performs(
            op = Op.EQUAL,
            takes = {ONLY_INT, ONLY_FLOAT})
    public static boolean equal(long x, double y) {
        return LargeNumbers.difference(x, y) == 0;
    }

    @Performs(
            op = Op.EQUAL,
            takes = {ONLY_FLOAT, ONLY_INT})
    public static boolean equal(double x, long y) {
        return -LargeNumbers.difference(y, x) == 0;
    }

    /** {@code ==}. */
    @Performs(
            op = Op.EQUAL,
            takes = {PROBED, PROBED})
    public static boolean equal(Object a, long x, Object b, long y) {
        if (a == INT && b == INT) {
            return x == y;
        }
        return b instanceof Nil ? a == b : equalsText(a, x, b, y);
    }

    /** {@code ==} where the right side is most likely a string. */
    @Performs(
            op = Op.EQUAL,
            takes = {PAIR, ONLY_STRING})
    public static boolean equalsText(Object a, long x, Object b, long y) {
        return (a instanceof String s && b instanceof String t) ? equalText(s, t) : equalMixed(a, x, b, y);
    }

    /** {@code ===}. */
    @Performs(
            op = Op.SAME,
            takes = {PROBED, PROBED})
    public static boolean same(Object a, long x, Object b, long y) {
        if (a == INT) {
            return b == INT && x == y;
        }
        if (a == FLOAT) {
            return b == FLOAT && Double.longBitsToDouble(x) == Double.longBitsToDouble(y);
        }
        return a == b || (!(b instanceof Nil) && Values.same(a, b));
    }

    @Performs(op = Op.NOT, takes = TRUTH)
    public static boolean not(boolean value) {
        return !value;
    }

    /** Whether {@code ??} goes on to its right side. */
    @Performs(op = Op.IS_NIL, takes = PAIR)
    public static boolean isNil(Object ref, long bits) {
        return ref == Nil.EMPTY || ref == Nil.NULL;
    }

    /** Scanners compare one character at a time, and for that the JDK's vectorised comparison is slow to start. */
    private static boolean equalText(String s, String t) {
        return t.length() == 1 ? s.length() == 1 && s.charAt(0) == t.charAt(0) : s.equals(t);
    }

    private static boolean equalMixed(Object a, long x, Object b, long y) {
        if (Tag.isNumber(a) && Tag.isNumber(b)) {
            return difference(a, x, b, y) == 0;
        }
        if (a instanceof LibraryValue || b instanceof LibraryValue) {
            Double order = LibraryValues.order(Tag.box(a, x), Tag.box(b, y));
            return order != null ? order == 0 : a.equals(b);
        }
        if (a.getClass() == b.getClass() || (Values.isString(a) && Values.isString(b))) {
            return Values.same(a, b);
        }
        Double left = numeric(a, x);
        Double right = left == null ? null : numeric(b, y);
        return left != null
                && right != null
                && left.doubleValue() == right.doubleValue()
                && breakTie(left, a, x, b, y) == 0;
    }

    /** A number with the sign of the exact difference, or NaN if the operands have no order. */
    private static double difference(Object a, long x, Object b, long y) {
        if (!Tag.isNumber(a) || !Tag.isNumber(b)) {
            return differenceOfOthers(a, x, b, y);
        }
        return difference(Values.toFloat(a, x), Values.toFloat(b, y), a, x, b, y);
    }

    private static double difference(double left, double right, Object a, long x, Object b, long y) {
        return left != right ? left - right : breakTie(left, a, x, b, y);
    }

    private static double differenceOfOthers(Object a, long x, Object b, long y) {
        boolean asksLibrary = a instanceof LibraryValue || b instanceof LibraryValue;
        Double order = asksLibrary ? LibraryValues.order(Tag.box(a, x), Tag.box(b, y)) : null;
        return order != null ? order : difference(ordered(0, a, x), ordered(1, b, y), a, x, b, y);
    }

    /** Orders two operands that round to the same double. */
    private static int breakTie(double rounded, Object a, long x, Object b, long y) {
        return LargeNumbers.isLarge(rounded) ? LargeNumbers.compare(plain(a, x), plain(b, y)) : 0;
    }

    private static Object plain(Object ref, long bits) {
        return Tag.isNumber(ref) ? Tag.box(ref, bits) : ref.toString();
    }

    private static double ordered(int side, Object ref, long bits) {
        BigDecimal exact = LibraryValues.numberIn(ref);
        Double number = exact != null ? Double.valueOf(exact.doubleValue()) : numeric(ref, bits);
        if (number != null) {
            return number;
        }
        String type = Values.typeName(ref);
        if (LibraryValues.isOrdered(ref)) {
            throw new OperandFault("a " + type + " can be ordered only against another " + type, side, ref);
        }
        String found = Values.isString(ref) ? "a String that is not a number; use compare() to order text" : type;
        throw new OperandFault("only numbers can be ordered, found " + found, side, ref);
    }

    private static @Nullable Double numeric(Object ref, long bits) {
        if (Values.isString(ref)) {
            return NumberSyntax.parseCompared(ref.toString());
        }
        return Tag.isNumber(ref) || ref instanceof Boolean ? Double.valueOf(Values.toFloat(ref, bits)) : null;
    }
}
