package dev.bt.internal.lib.date;

import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a year-first date with an optional time, fraction, offset and zone, or one of the fixed forms. */
final class DateParser {
    static final int LONGEST_QUOTE = 60;

    /** The forms of ISO 8601 that have no separators. */
    private static final List<String> COMPACT_FORMS = List.of("%Y%m%d", "%Y%m%dT%H%M%S", "%Y%m%dT%H%M%S%z");

    /** The forms of HTTP, cookies and mail. */
    private static final List<String> WORDED_FORMS =
            List.of("%a, %d %b %Y %T %Z", "%A, %d-%b-%y %T %Z", "%a, %d-%b-%Y %T %Z", "%d %b %Y %T %Z");

    private static final String C_FORM = "%a %b %e %T %Y";

    /** Every date in a fixed form passes through one, so it takes no call stack. */
    private static final class Malformed extends DateTimeException {
        private static final long serialVersionUID = 1;

        Malformed() {
            super("write it as 2024-03-05, 2024-03-05 07:08:09 or 2024-03-05T07:08:09Z");
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    private final String text;
    private int at;

    private DateParser(String text) {
        this.text = text;
    }

    static ZonedDateTime parse(String text, ZoneId zone) {
        DateParser parser = new DateParser(text);
        try {
            return parser.time(zone);
        } catch (DateTimeException e) {
            ZonedDateTime time = inFixedForm(text, zone);
            if (time == null) {
                throw parser.invalid(
                        isCompactDay(text)
                                ? "eight digits are a year, a month and a day"
                                : String.valueOf(e.getMessage()));
            }
            return time;
        }
    }

    /** As {@link #parse}, but null in place of a failure, whose call stack would cost more than the reading. */
    static @Nullable ZonedDateTime parseOrNull(String text, ZoneId zone) {
        try {
            return new DateParser(text).time(zone);
        } catch (DateTimeException e) {
            return inFixedForm(text, zone);
        }
    }

    private static @Nullable ZonedDateTime inFixedForm(String text, ZoneId zone) {
        for (String form : startsWithEightDigits(text.strip()) ? COMPACT_FORMS : WORDED_FORMS) {
            ZonedDateTime time = DateScanner.scanByValidPattern(text, form, zone);
            if (time != null) {
                return time;
            }
        }
        // This form of HTTP names no zone, but is in GMT like the others.
        ZonedDateTime time = DateScanner.scanByValidPattern(text, C_FORM, ZoneOffset.UTC);
        return time == null ? null : time.withZoneSameInstant(zone);
    }

    private static boolean startsWithEightDigits(String text) {
        return text.length() >= 8 && text.chars().limit(8).allMatch(c -> c >= '0' && c <= '9');
    }

    /** Whether the text is meant as a day such as 20250601, and not as seconds that end in the early 1970s. */
    static boolean isCompactDay(String text) {
        return text.length() == 8
                && startsWithEightDigits(text)
                && (text.startsWith("19")
                        || text.startsWith("20")
                        || DateScanner.scanByValidPattern(text, "%Y%m%d", ZoneOffset.UTC) != null);
    }

    private ZonedDateTime time(ZoneId zone) {
        skipSpace();
        boolean isNegative = take('-');
        int year = isNegative || take('+') ? digits(1, text.length()) : digits(1, 4);
        char separator = text.startsWith("/", at) ? '/' : '-';
        int month = fieldAfter(separator);
        LocalDateTime midnight = LocalDateTime.of(isNegative ? -year : year, month, fieldAfter(separator), 0, 0);
        boolean hasT = take('T');
        if (isFinished() && !hasT) {
            return LocalZone.resolve(midnight, zone);
        }
        LocalDateTime local = midnight.withHour(digits(1, 2)).withMinute(fieldAfter(':'));
        if (text.startsWith(":", at)) {
            local = local.withSecond(fieldAfter(':')).withNano(take('.') || take(',') ? fraction() : 0);
        }
        if (isFinished()) {
            return LocalZone.resolve(local, zone);
        }
        ZoneOffset offset = text.startsWith("[", at) ? null : offset();
        ZoneId region = take('[') ? region() : zone;
        if (!isFinished()) {
            throw new Malformed();
        }
        return (offset != null ? local.atZone(offset) : LocalZone.resolve(local, region)).withZoneSameInstant(zone);
    }

    private ZoneId region() {
        int start = at;
        int end = text.indexOf(']', start);
        if (end < 0 || end - start > LONGEST_QUOTE) {
            throw new Malformed();
        }
        at = end + 1;
        return ZoneId.of(text.substring(start, end));
    }

    private int fraction() {
        int start = at;
        int nanos = digits(1, 9);
        for (int count = at - start; count < 9; count++) {
            nanos *= 10;
        }
        while (isAtDigit()) {
            at++;
        }
        return nanos;
    }

    private ZoneOffset offset() {
        if (take('Z')) {
            return ZoneOffset.UTC;
        }
        int sign = take('-') ? -1 : 1;
        if (sign > 0 && !take('+')) {
            throw new Malformed();
        }
        int hours = digits(2, 2);
        int minutes = take(':') || isAtDigit() ? digits(2, 2) : 0;
        return ZoneOffset.ofHoursMinutesSeconds(sign * hours, sign * minutes, take(':') ? sign * digits(2, 2) : 0);
    }

    private int fieldAfter(char separator) {
        if (!take(separator)) {
            throw new Malformed();
        }
        skipSpace();
        return digits(1, 2);
    }

    /** Stops growing at nine digits, which is beyond every field's range but the fraction's. */
    private int digits(int least, int most) {
        int start = at;
        long number = 0;
        while (at - start < most && isAtDigit()) {
            number = Math.min(999_999_999, number * 10 + text.charAt(at++) - '0');
        }
        if (at - start < least) {
            throw new Malformed();
        }
        return (int) number;
    }

    private boolean isAtDigit() {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private boolean take(char expected) {
        boolean isThere = at < text.length() && text.charAt(at) == expected;
        at += isThere ? 1 : 0;
        return isThere;
    }

    private void skipSpace() {
        while (at < text.length() && NumberSyntax.isWhiteSpace(text.charAt(at))) {
            at++;
        }
    }

    private boolean isFinished() {
        skipSpace();
        return at == text.length();
    }

    private Thrown invalid(String why) {
        return Thrown.outside("date", "'" + LogText.clipped(text, LONGEST_QUOTE) + "' is not a date: " + why, null);
    }
}
