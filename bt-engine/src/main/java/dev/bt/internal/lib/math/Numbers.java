package dev.bt.internal.lib.math;

import dev.bt.internal.exec.ops.Comparison;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The arithmetic behind {@code Math} that the JDK lacks or defines differently. */
final class Numbers {
    static final double LN2 = 0.6931471805599453;

    /** Beyond this, adding one to the square changes nothing, and the square may overflow. */
    private static final double HUGE = 0x1p28;

    /** Every double rounds to 0 at this place. */
    private static final int COARSEST_PLACE = -310;

    private Numbers() {}

    /** An Int if the number is whole and fits, and otherwise a Float. */
    static Object result(double x) {
        if ((double) (long) x == x && x < 0x1p63) {
            return (long) x;
        }
        return x;
    }

    /** A Decimal or an Int as it is and the text of an Int as that, so that no digit is lost; anything else converted. */
    static Object exact(Object x) {
        Object number = Values.isString(x) ? NumberSyntax.parseNumber(x.toString()) : x;
        return number instanceof Long || number instanceof Decimal ? number : result(Values.toFloat(x));
    }

    /** Compares two results of {@link #exact}. */
    static boolean isLess(Object a, Object b) {
        return Comparison.less(Tag.refOf(a), Tag.bitsOf(a), Tag.refOf(b), Tag.bitsOf(b));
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

    /** Rounds the digits that the number prints as, so 1.005 is a half although the double is a little less. */
    static Object round(Object x, long places) {
        Object number = exact(x);
        if (number instanceof Decimal decimal) {
            return decimal.rounded(places, RoundingMode.HALF_UP);
        }
        if (number instanceof Double value && !Double.isFinite(value)) {
            return number;
        }
        BigDecimal digits = new BigDecimal(Values.text(number));
        if (places >= digits.scale()) {
            return number;
        }
        BigDecimal rounded = digits.setScale((int) Math.max(places, COARSEST_PLACE), RoundingMode.HALF_UP);
        boolean isInt = places <= 0 && rounded.toBigInteger().bitLength() < Long.SIZE;
        return isInt ? (Object) rounded.longValue() : result(rounded.doubleValue());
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
