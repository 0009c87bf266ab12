package dev.bt.internal.lib.text;

import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.TextBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as text with a chosen number of decimals. */
public final class NumberText {
    /** No double has a digit other than zero this far behind its point or its first digit. */
    private static final int EXACT_DIGITS = 1100;

    private static final int GROUP = 3;
    private static final int THOUSAND = 1000;

    /** Below these, a number times a power of ten is off by far less than {@link #NEAR_TIE}. */
    private static final int QUICK_DIGITS = 9;

    private static final double QUICK_SCALED = 1e12;
    private static final double NEAR_TIE = 1e-3;

    private NumberText() {}

    static String fixed(long whole, long digits) {
        Limits.checkString(digits);
        return digits > 0 ? whole + "." + zeros(digits, 0) : Long.toString(whole);
    }

    static String fixed(double number, long digits) {
        if (!Double.isFinite(number)) {
            return NumberSyntax.text(number);
        }
        int computed = computed(digits);
        long units = nearestUnits(number, digits);
        if (units >= 0) {
            return ofUnits(number < 0, units, computed, "");
        }
        BigDecimal rounded = new BigDecimal(Math.abs(number)).setScale(computed, RoundingMode.HALF_EVEN);
        return sign(number, rounded) + rounded.toPlainString() + zeros(digits, computed);
    }

    /**
     * The size of a number in units of its last decimal, rounded to the nearest. It is -1 unless floating point alone is
     * sure of that, which it nearly always is.
     */
    public static long nearestUnits(double number, long digits) {
        if (digits < 0 || digits > QUICK_DIGITS) {
            return -1;
        }
        double scaled = Math.abs(number) * NumberSyntax.powerOfTen((int) digits);
        double nearest = Math.rint(scaled);
        return scaled < QUICK_SCALED && Math.abs(scaled - nearest) < 0.5 - NEAR_TIE ? (long) nearest : -1;
    }

    private static String ofUnits(boolean isNegative, long units, int digits, String separator) {
        TextBuilder text = TextBuilder.open();
        if (isNegative && units != 0) {
            text.append('-');
        }
        long one = (long) NumberSyntax.powerOfTen(digits);
        appendGroups(text, units / one, separator);
        if (digits > 0) {
            text.append(pointFor(separator)).append(units % one, digits);
        }
        return text.finish();
    }

    private static void appendGroups(TextBuilder text, long whole, String separator) {
        if (whole < THOUSAND || separator.isEmpty()) {
            text.append(whole);
        } else {
            appendGroups(text, whole / THOUSAND, separator);
            text.append(separator).append(whole % THOUSAND, GROUP);
        }
    }

    private static char pointFor(String separator) {
        return separator.equals(".") ? ',' : '.';
    }

    static String exponential(double number, long digits) {
        if (!Double.isFinite(number)) {
            return NumberSyntax.text(number);
        }
        int computed = computed(digits);
        BigDecimal rounded =
                new BigDecimal(Math.abs(number)).round(new MathContext(computed + 1, RoundingMode.HALF_EVEN));
        int exponent = rounded.precision() - rounded.scale() - 1;
        String mantissa = rounded.movePointLeft(exponent)
                .setScale(computed, RoundingMode.UNNECESSARY)
                .toPlainString();
        return sign(number, rounded) + mantissa + zeros(digits, computed) + "e" + exponent;
    }

    /** Rounds the digits that the number prints as, so 1.005 is a half although the double is a little less. */
    static String grouped(Number number, long digits, String separator) {
        long units = nearestUnits(number.doubleValue(), digits);
        if (units >= 0) {
            return ofUnits(number.doubleValue() < 0, units, (int) digits, separator);
        }
        if (number instanceof Long whole) {
            return grouped(BigDecimal.valueOf(whole), digits, separator);
        }
        String text = Values.text(number);
        return Double.isFinite(number.doubleValue()) ? grouped(new BigDecimal(text), digits, separator) : text;
    }

    /** Keeps every digit of a plain decimal that a double would lose. */
    static String grouped(String text, long digits, String separator) {
        if (!(NumberMethods.numberOf(text) instanceof Number number)) {
            throw NumberMethods.notANumber("format_number() needs a String that spells a number", text);
        }
        boolean isPlain = text.length() < EXACT_DIGITS && !NumberSyntax.hasExponent(text);
        return isPlain
                ? grouped(new BigDecimal(NumberSyntax.trim(text)), digits, separator)
                : grouped(number, digits, separator);
    }

    public static String grouped(BigDecimal number, long digits, String separator) {
        int computed = computed(digits);
        BigDecimal rounded = number.setScale(computed, RoundingMode.HALF_UP);
        if (digits == computed && computed <= QUICK_DIGITS && rounded.precision() <= NumberSyntax.SURELY_FITS_DIGITS) {
            return ofUnits(
                    rounded.signum() < 0,
                    Math.abs(rounded.movePointRight(computed).longValue()),
                    computed,
                    separator);
        }
        String plain = rounded.abs().toPlainString();
        int whole = computed == 0 ? plain.length() : plain.length() - computed - 1;
        Limits.checkString(plain.length() + (long) (whole / GROUP) * separator.length());
        StringBuilder text = new StringBuilder(rounded.signum() < 0 ? "-" : "");
        for (int i = 0; i < whole; i++) {
            text.append(i > 0 && (whole - i) % GROUP == 0 ? separator : "").append(plain.charAt(i));
        }
        if (computed > 0) {
            text.append(pointFor(separator)).append(plain, whole + 1, plain.length());
        }
        return text.append(zeros(digits, computed)).toString();
    }

    private static int computed(long digits) {
        Limits.checkString(digits);
        return (int) Math.max(0, Math.min(digits, EXACT_DIGITS));
    }

    private static String zeros(long digits, int computed) {
        return digits > computed ? "0".repeat((int) digits - computed) : "";
    }

    private static String sign(double number, BigDecimal rounded) {
        return number < 0 && rounded.signum() != 0 ? "-" : "";
    }
}
