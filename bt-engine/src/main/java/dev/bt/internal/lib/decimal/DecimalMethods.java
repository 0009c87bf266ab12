package dev.bt.internal.lib.decimal;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.lib.text.NumberText;
import dev.bt.spi.value.Fault;
import java.math.RoundingMode;

/** The methods of Decimals. */
@MethodsOf(Decimal.class)
public final class DecimalMethods {
    private DecimalMethods() {}

    @Builtin(
            name = "round",
            doc = "The Decimal with exactly `places` decimals, or rounded to tens for -1, and so on. `mode` is"
                    + " `half_up`, `half_even`, `up`, `down`, `floor` or `ceiling`.",
            example = "print decimal('2.665').round(2) + ' ' + decimal('2.665').round(2, 'half_even')",
            prints = "2.67 2.66")
    public static Decimal round(Decimal number, @Default("0") long places, @Default("half_up") String mode) {
        return number.rounded(places, modeNamed(mode));
    }

    static RoundingMode modeNamed(String name) {
        return switch (name) {
            case "half_up" -> RoundingMode.HALF_UP;
            case "half_even" -> RoundingMode.HALF_EVEN;
            case "up" -> RoundingMode.UP;
            case "down" -> RoundingMode.DOWN;
            case "floor" -> RoundingMode.FLOOR;
            case "ceiling" -> RoundingMode.CEILING;
            default ->
                throw new Fault(
                        "round() has no mode '" + name + "'; use half_up, half_even, up, down, floor or ceiling");
        };
    }

    @Builtin(
            name = "to_string",
            doc = "The number as text, with its trailing zeros.",
            example = "print decimal('2.50').to_string()",
            prints = "2.50")
    public static String text(Decimal number) {
        return number.text();
    }

    @Builtin(
            name = "to_number",
            doc = "The Int or Float that its text spells.",
            example = "print decimal('2.50').to_number()",
            prints = "2.5")
    public static Object toNumber(Decimal number) {
        return NumberMethods.numberOf(number);
    }

    @Builtin(
            name = "len",
            doc = "The length of the number's text.",
            example = "print decimal('2.50').len()",
            prints = "4")
    public static int len(Decimal number) {
        return number.text().length();
    }

    @Builtin(
            name = "to_fixed",
            doc = "The text with exactly `digits` decimals. Halves go away from zero, as in `round`.",
            example = "print decimal('1.005').to_fixed(2)",
            prints = "1.01")
    public static String toFixed(Decimal number, @Default("0") long digits) {
        return NumberText.grouped(number.toBigDecimal(), digits, "");
    }

    @Builtin(
            name = "format_number",
            doc = "The number for people to read, as for an Int or Float.",
            example = "print decimal('1234.5').format_number(2, '.')",
            prints = "1.234,50")
    public static String formatNumber(Decimal number, @Default("0") long digits, @Default(",") String separator) {
        return NumberText.grouped(number.toBigDecimal(), digits, separator);
    }

    @Builtin(
            name = "compare",
            doc = "-1, 0 or 1 as the number is less than, equal to or greater than `other`.",
            example = "print decimal('2.50').compare(2.5)",
            prints = "0")
    public static int compare(Decimal number, Object other) {
        return NumberMethods.compareWith(number, other);
    }

    @Builtin(
            name = "is_int",
            doc = "Whether the number is whole.",
            example = "print decimal('3.00').is_int()",
            prints = "true")
    public static boolean isInt(Decimal number) {
        return number.toBigDecimal().stripTrailingZeros().scale() <= 0;
    }

    @Builtin(
            name = "is_float",
            doc = "Always false, since the type is not Float.",
            example = "print decimal('3.5').is_float()",
            prints = "false")
    public static boolean isFloat(Decimal number) {
        return false;
    }

    @Builtin(name = "is_finite", doc = "Always true.", example = "print decimal('3.5').is_finite()", prints = "true")
    public static boolean isFinite(Decimal number) {
        return true;
    }
}
