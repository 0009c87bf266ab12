package dev.bt.internal.lib.validate;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.lib.regex.Regex;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one field, read and checked.
 *
 * @param fallback the rule {@code default}
 * @param choices the rule {@code one_of}, converted to the field's type
 * @param element the rule {@code of}; null unless it is a list
 */
record FieldRule(
        FieldType type,
        boolean isRequired,
        boolean trims,
        @Nullable Object fallback,
        @Nullable Bound min,
        @Nullable Bound max,
        @Nullable Set<Object> choices,
        @Nullable Regex pattern,
        @Nullable Fn check,
        @Nullable String message,
        @Nullable FieldRule element,
        Map<String, FieldRule> fields) {

    /** A {@code min} or {@code max}, as a {@linkplain FieldType#measure measure} and as a message shows it. */
    record Bound(BigDecimal measure, String text) {}

    /** What is wrong with a converted value as a whole, or null. The pattern comes last, as it may cost the most. */
    @Nullable
    String problemWith(Object value) {
        if (min != null || max != null) {
            BigDecimal measure = type.measure(value);
            if (min != null && measure.compareTo(min.measure()) < 0) {
                return type.outOfRange(true, min.text());
            } else if (max != null && measure.compareTo(max.measure()) > 0) {
                return type.outOfRange(false, max.text());
            }
        }
        if (choices != null && !choices.contains(value)) {
            return "Must be one of the choices.";
        }
        return pattern != null && !pattern.test(value.toString()) ? "Is not in the expected format." : null;
    }
}
