package dev.bt.internal.lib.decimal;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.lib.text.NumberText;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Values;
import java.math.RoundingMode;

/** {@code round} on Ints and Floats, since a total of Decimals is the Int 0 while there are none. */
@MethodsOf(Number.class)
public final class NumberRounding {
    private NumberRounding() {}

    @Builtin(
            name = "round",
            doc = "The number rounded as a Decimal's `round` does it. An Int stays one, and so does a Float.",
            example = "print (1.005).round(2)",
            prints = "1.01")
    public static Object round(Number number, @Default("0") long places, @Default("half_up") String mode) {
        RoundingMode rounding = DecimalMethods.modeNamed(mode);
        if (number instanceof Double value && isToNearest(rounding)) {
            long units = NumberText.nearestUnits(value, places);
            if (units > 0) {
                return Math.copySign(units / NumberSyntax.powerOfTen((int) places), value);
            }
        }
        Decimal exact = Decimal.from(number);
        if (exact == null || places >= exact.toBigDecimal().scale()) {
            return number;
        }
        Decimal rounded = exact.rounded(places, rounding);
        return number instanceof Long ? NumberMethods.numberOf(rounded) : (Object) Values.toFloat(rounded);
    }

    private static boolean isToNearest(RoundingMode mode) {
        return mode == RoundingMode.HALF_UP || mode == RoundingMode.HALF_EVEN || mode == RoundingMode.HALF_DOWN;
    }
}
