package dev.bt.runtime.ops;

import dev.bt.runtime.Tag;

/** The bit operators. */
public final class Bitwise {
    private Bitwise() {}

    public static long and(long x, long y) {
        return x & y;
    }

    public static long and(Object a, long x, Object b, long y) {
        return operand("&", 0, a, x) & operand("&", 1, b, y);
    }

    public static long or(long x, long y) {
        return x | y;
    }

    public static long or(Object a, long x, Object b, long y) {
        return operand("|", 0, a, x) | operand("|", 1, b, y);
    }

    public static long xor(long x, long y) {
        return x ^ y;
    }

    public static long xor(Object a, long x, Object b, long y) {
        return operand("^", 0, a, x) ^ operand("^", 1, b, y);
    }

    public static long shiftLeft(long x, long y) {
        return x << y;
    }

    public static long shiftLeft(Object a, long x, Object b, long y) {
        return operand("<<", 0, a, x) << operand("<<", 1, b, y);
    }

    public static long shiftRight(long x, long y) {
        return x >> y;
    }

    public static long shiftRight(Object a, long x, Object b, long y) {
        return operand(">>", 0, a, x) >> operand(">>", 1, b, y);
    }

    public static long not(Object a, long x) {
        return ~operand("~", 0, a, x);
    }

    private static long operand(String operator, int side, Object ref, long bits) {
        return ref == Tag.INT ? bits : Arithmetic.wholeOperand(operator, side, ref, bits);
    }
}
