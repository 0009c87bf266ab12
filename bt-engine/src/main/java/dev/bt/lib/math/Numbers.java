package dev.bt.lib.math;

import dev.bt.runtime.Values;

/** The arithmetic behind {@code Math} that the JDK lacks or defines differently. */
final class Numbers {
    static final double LN2 = 0.6931471805599453;

    /** Beyond this, adding one to the square changes nothing, and the square may overflow. */
    private static final double HUGE = 0x1p28;

    private Numbers() {}

    /** An Int if the number is whole and fits, and otherwise a Float. */
    static Object result(double x) {
        if ((double) (long) x == x && x < 0x1p63) {
            return (long) x;
        }
        return x;
    }

    /** An Int as it is, so that it loses no digit, and anything else converted to a number. */
    static Object exact(Object x) {
        return x instanceof Long ? x : result(Values.toFloat(x));
    }

    /** Compares two results of {@link #exact}. */
    static boolean isLess(Object a, Object b) {
        return (a instanceof Long x && b instanceof Long y) ? x < y : Values.toFloat(a) < Values.toFloat(b);
    }

    /** The least or the greatest argument that is not NaN. */
    static Object extreme(Object first, Object[] others, boolean least) {
        Object best = exact(first);
        if (best instanceof Double number && number.isNaN()) {
            best = least ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        for (Object other : others) {
            Object candidate = exact(other);
            if (least ? isLess(candidate, best) : isLess(best, candidate)) {
                best = candidate;
            }
        }
        return best;
    }

    static double round(double x) {
        // Adding a half first would round the largest number below 0.5 up.
        double below = Math.floor(Math.abs(x));
        return Math.copySign(Math.abs(x) - below >= 0.5 ? below + 1 : below, x);
    }

    static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    static double log2(double x) {
        double estimate = Math.log(x) / LN2;
        double nearest = Math.rint(estimate);
        return Math.scalb(1.0, (int) nearest) == x ? nearest : estimate;
    }

    static double asinh(double x) {
        double size = Math.abs(x);
        double square = size * size;
        return Math.copySign(
                size > HUGE ? Math.log(size) + LN2 : Math.log1p(size + square / (1 + Math.sqrt(1 + square))), x);
    }

    static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        double excess = x - 1;
        return x > HUGE ? Math.log(x) + LN2 : Math.log1p(excess + Math.sqrt(excess * (x + 1)));
    }

    static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(0.5 * Math.log1p(2 * size / (1 - size)), x);
    }
}
