package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.value.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what drivers give into script values, alike for every database. */
public final class ColumnValues {
    private static final int FLOAT_DIGITS = 6;

    private ColumnValues() {}

    /** A Bool for 0 and 1, and otherwise the Int. */
    public static Object flag(long number) {
        return number == 0 || number == 1 ? (Object) (number == 1) : (Object) number;
    }

    /** An Int, or a String of digits where that is too small. */
    public static Object unsigned(long bits) {
        return bits >= 0 ? (Object) bits : Long.toUnsignedString(bits);
    }

    /** The shortest decimal that is stored as this value. Before Java 19, {@code Float.toString} may give a longer one. */
    public static double widened(float number) {
        if (!Float.isFinite(number)) {
            return number;
        }
        BigDecimal exact = new BigDecimal(number);
        for (int digits = FLOAT_DIGITS; ; digits++) {
            double rounded = exact.round(new MathContext(digits)).doubleValue();
            if ((float) rounded == number) {
                return rounded;
            }
        }
    }

    public static @Nullable Object decimal(@Nullable BigDecimal number) {
        return number == null ? null : Decimal.of(number);
    }

    public static @Nullable Object json(@Nullable String text) {
        return text == null ? null : Objects.requireNonNullElse(JsonReader.parse(text), text);
    }

    public static @Nullable Object bytes(byte @Nullable [] data) {
        return data == null ? null : new Bytes(data);
    }
}
