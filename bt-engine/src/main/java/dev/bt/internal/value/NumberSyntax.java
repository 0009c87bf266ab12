package dev.bt.internal.value;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** How numbers are written as text and read from it. */
public final class NumberSyntax {
    /** Below this, every whole double prints exactly as the same long. */
    private static final double EXACT_WHOLE = 1e15;

    /** So many digits always make an Int. */
    public static final int SURELY_FITS_DIGITS = 18;

    private static final double[] POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };

    private NumberSyntax() {}

    /** The shortest digits that read back as the same double, with no exponent and no {@code .0}. */
    public static String text(double value) {
        if (value == (long) value && Math.abs(value) < EXACT_WHOLE) {
            return Double.doubleToRawLongBits(value) == Long.MIN_VALUE ? "-0" : Long.toString((long) value);
        }
        if (!Double.isFinite(value)) {
            return Double.isNaN(value) ? "NaN" : value > 0 ? "inf" : "-inf";
        }
        // JDK 17's own Double.toString sometimes gives a digit too many.
        String shortest = NumberOutput.toString(value, true);
        return shortest.indexOf('E') < 0
                ? shortest
                : new BigDecimal(shortest).stripTrailingZeros().toPlainString();
    }

    /** The Int that the whole text spells, or null. */
    public static @Nullable Long parseInt(String text) {
        int first = signLength(text, 0);
        long sum = 0;
        for (int at = first; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return null;
            }
            sum = sum * 10 + digit;
        }
        if (text.length() - first <= SURELY_FITS_DIGITS) {
            return first == text.length() ? null : Long.valueOf(text.charAt(0) == '-' ? -sum : sum);
        }
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException tooBig) {
            return null;
        }
    }

    /** The Float that the whole text spells, or null. */
    public static @Nullable Double parseFloat(String text) {
        int first = signLength(text, 0);
        int at = skipDigits(text, first);
        int digits = at - first;
        if (at < text.length() && text.charAt(at) == '.') {
            int end = skipDigits(text, at + 1);
            digits += end - at - 1;
            at = end;
        }
        if (digits == 0) {
            return parseWord(text, first);
        }
        if (at < text.length() && (text.charAt(at) | 0x20) == 'e') {
            int exponent = at + 1 + signLength(text, at + 1);
            at = skipDigits(text, exponent);
            if (at == exponent) {
                return null;
            }
        }
        return at == text.length() ? Double.valueOf(valueOf(text)) : null;
    }

    /** The nearest Float to a text that is known to spell a number in digits. */
    public static double valueOf(String number) {
        long digits = 0;
        int point = number.length() - 1;
        boolean isExact = number.length() < POWERS.length;
        for (int at = signLength(number, 0); isExact && at < number.length(); at++) {
            char c = number.charAt(at);
            if (c == '.') {
                point = at;
            } else {
                isExact = c <= '9';
                digits = digits * 10 + c - '0';
            }
        }
        if (!isExact) {
            return NumberInput.parseDouble(number, true);
        }
        // Both operands are exact, so the division rounds correctly.
        double size = digits / POWERS[number.length() - 1 - point];
        return number.charAt(0) == '-' ? -size : size;
    }

    /** Ten to a power in {@code 0..15}. */
    public static double powerOfTen(int exponent) {
        return POWERS[exponent];
    }

    private static @Nullable Double parseWord(String text, int first) {
        if (isWord(text, first, "inf") || isWord(text, first, "infinity")) {
            return text.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        return isWord(text, first, "nan") ? Double.NaN : null;
    }

    private static boolean isWord(String text, int first, String word) {
        boolean matches = text.length() - first == word.length();
        for (int i = 0; matches && i < word.length(); i++) {
            matches = (text.charAt(first + i) | 0x20) == word.charAt(i);
        }
        return matches;
    }

    /** The value of a string in a comparison, where white space is ignored and nothing is 0; or null. */
    public static @Nullable Double parseCompared(String text) {
        String trimmed = trim(text);
        if (trimmed.isEmpty()) {
            return 0.0;
        }
        // The words for NaN and infinity would slip through a range check.
        return trimmed.charAt(trimmed.length() - 1) > '9' ? null : parseFloat(trimmed);
    }

    /** The Int or finite Float that the text spells, with any white space around it; or null. */
    public static @Nullable Number parseNumber(String text) {
        String trimmed = trim(text);
        Long whole = parseInt(trimmed);
        if (whole != null) {
            return whole;
        }
        Double number = parseFloat(trimmed);
        return number != null && Double.isFinite(number) ? number : null;
    }

    /** The whole part of the number that the text spells, or 0 if there is none that an Int holds. */
    public static long wholePart(String text) {
        Number number = parseNumber(text);
        if (!(number instanceof Double rounded)) {
            return number == null ? 0 : number.longValue();
        }
        if (hasExponent(text)) {
            return Math.abs(rounded) < 0x1p63 ? rounded.longValue() : 0;
        }
        // The digits themselves, since the double may have rounded them.
        Long whole = parseInt(trim(text.substring(0, Math.max(0, text.indexOf('.')))));
        return whole == null ? 0 : whole;
    }

    /** Whether a text that spells a number does so with an exponent. */
    public static boolean hasExponent(String number) {
        return number.indexOf('e') >= 0 || number.indexOf('E') >= 0;
    }

    /** The text without {@linkplain #isWhiteSpace white space} at its ends. */
    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isWhiteSpace(text.charAt(start))) {
            start++;
        }
        while (start < end && isWhiteSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** The array index that a key spells, {@code Long.MAX_VALUE} if it is larger, or -1 if it is none. */
    public static long index(String key) {
        int first = key.startsWith("+") ? 1 : 0;
        if (first == key.length() || skipDigits(key, first) != key.length()) {
            return -1;
        }
        Long index = parseInt(key);
        return index == null ? Long.MAX_VALUE : index;
    }

    /** Unicode's White_Space property, which no method of {@code Character} matches. */
    public static boolean isWhiteSpace(char c) {
        return c <= ' ' ? c == ' ' || (c >= '\t' && c <= '\r') : c == 0x85 || (c >= 0xa0 && Character.isSpaceChar(c));
    }

    private static int signLength(String text, int at) {
        return at < text.length() && (text.charAt(at) == '+' || text.charAt(at) == '-') ? 1 : 0;
    }

    private static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }
}
