package dev.bt.internal.exec.text;

import dev.bt.internal.value.NumberSyntax;
import java.math.BigDecimal;

/** Exact comparison where a double is too coarse: from 2^53 on, neighbouring whole numbers share one. */
public final class LargeNumbers {
    /** The digits of a number, without leading zeros before the point or trailing ones after it. */
    private record Digits(String whole, String fraction) {
        static Digits of(String plain) {
            int point = plain.indexOf('.') < 0 ? plain.length() : plain.indexOf('.');
            int start = 0;
            while (start < point && plain.charAt(start) <= '0') {
                start++;
            }
            int end = plain.length();
            while (end > point && plain.charAt(end - 1) <= '0') {
                end--;
            }
            return new Digits(plain.substring(start, point), plain.substring(point, end));
        }

        int compareSize(Digits other) {
            int order = Integer.compare(whole.length(), other.whole.length());
            order = order != 0 ? order : whole.compareTo(other.whole);
            return Integer.signum(order != 0 ? order : fraction.compareTo(other.fraction));
        }
    }

    private LargeNumbers() {}

    public static boolean isLarge(double number) {
        return Math.abs(number) >= 0x1p53;
    }

    /** A number with the sign of the exact {@code x - y}, or NaN. */
    public static double difference(long x, double y) {
        double rough = (double) x - y;
        return rough != 0 ? rough : y >= 0x1p63 ? -1 : Long.compare(x, (long) y);
    }

    /** Orders two Longs, Doubles or numeric Strings that round to the same large double, in linear time. */
    public static int compare(Object a, Object b) {
        if (isOwnText(a, b) || isOwnText(b, a)) {
            return 0;
        }
        String left = plain(a);
        String right = plain(b);
        int size = left.endsWith("inf") || right.endsWith("inf")
                ? Boolean.compare(left.endsWith("inf"), right.endsWith("inf"))
                : Digits.of(left).compareSize(Digits.of(right));
        return left.startsWith("-") ? -size : size;
    }

    /** A Float prints as its shortest digits, and must still equal them. */
    private static boolean isOwnText(Object number, Object text) {
        return number instanceof Double value && text instanceof String && text.equals(NumberSyntax.text(value));
    }

    private static String plain(Object value) {
        if (value instanceof Double number) {
            return number.isInfinite() ? NumberSyntax.text(number) : new BigDecimal(number).toPlainString();
        }
        String text = NumberSyntax.trim(value.toString());
        return NumberSyntax.hasExponent(text) ? plain(Double.valueOf(text)) : text;
    }
}
