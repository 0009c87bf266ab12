package dev.bt.internal.lib.validate;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.mail.EmailAddress;
import dev.bt.internal.lib.url.ParsedUrl;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types of a field: what each accepts, what it gives, and what its {@code min} and {@code max} measure. */
enum FieldType {
    TEXT("Must be text.", "min max one_of pattern trim"),
    INT("Must be a whole number.", "min max one_of"),
    DECIMAL("Must be a number, such as 12.50.", "min max one_of"),
    BOOL("Must be yes or no.", "one_of"),
    DATE("Must be a date, such as 2025-12-31.", "min max one_of"),
    EMAIL("Must be an email address.", "min max one_of pattern"),
    URL("Must be a web address that starts with https:// or http://.", "min max one_of pattern"),
    LIST("Must be a list.", "min max of"),
    OBJECT("Must be a group of fields.", "fields");

    /** Reading digits takes quadratic time. */
    private static final int LONGEST_NUMBER = 100;

    private static final int LONGEST_URL = 8000;
    private static final Pattern PLAIN_NUMBER = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)");

    /** What date inputs and JSON send. Other forms, such as 03/04/2025, mean different days to different people. */
    private static final Pattern ISO_DATE = Pattern.compile(
            "(?!0000)\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?:Z|[+-]\\d\\d:\\d\\d)?)?");

    /** Parsers differ about where the host is if there are backslashes or more slashes. */
    private static final Pattern WEB_ADDRESS = Pattern.compile("(?i)https?://(?!/)[^\\p{Cc}\\p{Z}\\\\]++");

    /** The error of a value that cannot be converted. */
    final String mismatch;

    @SuppressWarnings("ImmutableEnumChecker") // Its list cannot be changed.
    final OptionKeys rules;

    FieldType(String mismatch, String rules) {
        this.mismatch = mismatch;
        this.rules = OptionKeys.of(RuleReader.OF_EVERY_TYPE + " " + rules);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The value of a blank optional field. A browser sends nothing for check boxes that are off. */
    Object absent() {
        return switch (this) {
            case BOOL -> false;
            case LIST -> new BtArray();
            default -> Nil.NULL;
        };
    }

    /** The value in this type, or null if it is none. Text has been tidied. */
    @Nullable
    Object convert(Object value, Run run) {
        return switch (this) {
            case TEXT -> text(value);
            case INT -> wholeNumber(value);
            case DECIMAL -> decimal(value);
            case BOOL -> bool(value);
            case DATE -> date(value, run);
            case EMAIL -> value instanceof String text && isEmail(text) ? text : null;
            case URL -> value instanceof String text && isUrl(text) ? text : null;
            // A field that may be repeated is a lone value when it is sent once.
            case LIST -> value instanceof BtArray ? value : value instanceof BtObject ? null : BtArray.of(value);
            case OBJECT -> value instanceof BtObject ? value : null;
        };
    }

    /** The number that {@code min} and {@code max} bound, for a converted value. */
    BigDecimal measure(Object value) {
        return switch (this) {
            case INT -> BigDecimal.valueOf((Long) value);
            case DECIMAL -> ((Decimal) value).toBigDecimal();
            case DATE -> BigDecimal.valueOf(((DateValue) value).timestampMillis());
            case LIST -> BigDecimal.valueOf(((BtArray) value).size());
            default -> BigDecimal.valueOf(TypedText.length(value.toString()));
        };
    }

    String outOfRange(boolean isTooSmall, String bound) {
        String amount = (isTooSmall ? "at least " : "at most ") + bound;
        String plural = bound.equals("1") ? "." : "s.";
        return switch (this) {
            case INT, DECIMAL -> "Must be " + amount + ".";
            case DATE -> "Must be " + bound + (isTooSmall ? " or later." : " or earlier.");
            case LIST -> "Must have " + amount + " item" + plural;
            default -> "Must be " + amount + " character" + plural;
        };
    }

    private static @Nullable String text(Object value) {
        if (value instanceof String text) {
            // Nobody types a NUL, and PostgreSQL cannot store one.
            return text.indexOf(0) < 0 ? text : null;
        }
        return value instanceof Number || value instanceof Decimal ? Values.text(value) : null;
    }

    private static @Nullable Long wholeNumber(Object value) {
        // To many people 1.000 is a thousand, and a Float past 2^53 has already lost digits.
        boolean isDoubtful = (value instanceof String text && text.contains("."))
                || (value instanceof Double inexact && Math.abs(inexact) >= 0x1p53);
        Decimal number = isDoubtful ? null : decimal(value);
        try {
            return number == null ? null : number.toBigDecimal().longValueExact();
        } catch (ArithmeticException notWhole) {
            return null;
        }
    }

    private static @Nullable Decimal decimal(Object value) {
        boolean isNumber = value instanceof String text
                ? text.length() <= LONGEST_NUMBER && PLAIN_NUMBER.matcher(text).matches()
                : value instanceof Number || value instanceof Decimal;
        return isNumber ? Decimal.from(value) : null;
    }

    private static @Nullable Boolean bool(Object value) {
        if (!(value instanceof String || value instanceof Long || value instanceof Boolean)) {
            return null;
        }
        String word = value.toString();
        // Changing the case of some long texts takes quadratic time.
        return switch (word.length() > "false".length() ? "" : word.toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes", "1" -> true;
            case "off", "false", "no", "0" -> false;
            default -> null;
        };
    }

    private static @Nullable DateValue date(Object value, Run run) {
        if (value instanceof DateValue date) {
            return date;
        }
        try {
            return value instanceof String text && ISO_DATE.matcher(text).matches()
                    ? DateValue.construct(run, text, Nil.EMPTY)
                    : null;
        } catch (Thrown noSuchDay) {
            return null;
        }
    }

    /** A domain with no dot is a typing mistake, or a host of the server's own network. */
    private static boolean isEmail(String text) {
        String address = EmailAddress.canonical(text);
        return address != null && address.indexOf('.', address.indexOf('@')) > 0;
    }

    private static boolean isUrl(String text) {
        if (text.length() > LONGEST_URL || !WEB_ADDRESS.matcher(text).matches()) {
            return false;
        }
        try {
            return !(new ParsedUrl(text).toObject().getOrEmpty("host") instanceof Nil);
        } catch (Thrown noUrl) {
            return false;
        }
    }
}
