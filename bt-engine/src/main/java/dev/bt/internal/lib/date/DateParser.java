package dev.bt.internal.lib.date;

import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Reads a year-first date with an optional time, fraction and offset. */
final class DateParser {
    private static final int LONGEST_QUOTE = 60;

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
            throw parser.invalid(String.valueOf(e.getMessage()));
        }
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
        ZoneOffset offset = offset();
        if (!isFinished()) {
            throw malformed();
        }
        return local.atOffset(offset).atZoneSameInstant(zone);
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
            throw malformed();
        }
        int hours = digits(2, 2);
        int minutes = take(':') || isAtDigit() ? digits(2, 2) : 0;
        return ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes);
    }

    private int fieldAfter(char separator) {
        if (!take(separator)) {
            throw malformed();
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
            throw malformed();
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

    private Thrown malformed() {
        return invalid("write it as 2024-03-05, 2024-03-05 07:08:09 or 2024-03-05T07:08:09Z");
    }

    private Thrown invalid(String why) {

        return Thrown.outside("date", "'" + LogText.clipped(text, LONGEST_QUOTE) + "' is not a date: " + why, null);
    }
}
