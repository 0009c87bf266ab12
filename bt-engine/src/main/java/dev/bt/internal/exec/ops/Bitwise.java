package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.PROBED;

import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Tag;

/** The bit operators. */
public final class Bitwise {
    private Bitwise() {}

    @Performs(
            op = Op.BIT_AND,
            takes = {ONLY_INT, ONLY_INT})
    public static long and(long x, long y) {
        return x & y;
    }

    @Performs(
            op = Op.BIT_AND,
            takes = {PROBED, PROBED})
    public static long and(Object a, long x, Object b, long y) {
        return operand("&", 0, a, x) & operand("&", 1, b, y);
    }

    @Performs(
            op = Op.BIT_OR,
            takes = {ONLY_INT, ONLY_INT})
    public static long or(long x, long y) {
        return x | y;
    }

    @Performs(
            op = Op.BIT_OR,
            takes = {PROBED, PROBED})
    public static long or(Object a, long x, Object b, long y) {
        return operand("|", 0, a, x) | operand("|", 1, b, y);
    }

    @Performs(
            op = Op.BIT_XOR,
            takes = {ONLY_INT, ONLY_INT})
    public static long xor(long x, long y) {
        return x ^ y;
    }

    @Performs(
            op = Op.BIT_XOR,
            takes = {PROBED, PROBED})
    public static long xor(Object a, long x, Object b, long y) {
        return operand("^", 0, a, x) ^ operand("^", 1, b, y);
    }

    @Performs(
            op = Op.SHIFT_LEFT,
            takes = {ONLY_INT, ONLY_INT})
    public static long shiftLeft(long x, long y) {
        return x << y;
    }

    @Performs(
            op = Op.SHIFT_LEFT,
            takes = {PROBED, PROBED})
    public static long shiftLeft(Object a, long x, Object b, long y) {
        return operand("<<", 0, a, x) << operand("<<", 1, b, y);
    }

    @Performs(
            op = Op.SHIFT_RIGHT,
            takes = {ONLY_INT, ONLY_INT})
    public static long shiftRight(long x, long y) {
        return x >> y;
    }

    @Performs(
            op = Op.SHIFT_RIGHT,
            takes = {PROBED, PROBED})
    public static long shiftRight(Object a, long x, Object b, long y) {
        return operand(">>", 0, a, x) >> operand(">>", 1, b, y);
    }

    @Performs(op = Op.BIT_NOT, takes = PROBED)
    public static long not(Object a, long x) {
        return ~operand("~", 0, a, x);
    }

    private static long operand(String operator, int side, Object ref, long bits) {
        return ref == Tag.INT ? bits : Arithmetic.wholeOperand(operator, side, ref, bits);
    }
}
