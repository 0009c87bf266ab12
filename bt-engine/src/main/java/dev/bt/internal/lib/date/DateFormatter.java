package dev.bt.internal.lib.date;

import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a date by a pattern of {@code %} sequences, in one pass and with no compiled form to look up. */
final class DateFormatter {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> DAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
    private static final char NO_FLAG = 0;

    private final ZonedDateTime time;
    private final StringBuilder text = new StringBuilder(32);

    private DateFormatter(ZonedDateTime time) {
        this.time = time;
    }

    static String format(ZonedDateTime time, String pattern) {
        return new DateFormatter(time).write(pattern).toString();
    }

    private StringBuilder write(String pattern) {
        int at = 0;
        while (at < pattern.length()) {
            char c = pattern.charAt(at++);
            if (c != '%') {
                text.append(c);
                continue;
            }
            int start = at;
            at = letterAfter(pattern, start);
            if (at == pattern.length() || !writeSequence(pattern.substring(start, at), pattern.charAt(at))) {
                throw new Fault(
                        "format() does not know '" + pattern.substring(start - 1, Math.min(at + 1, pattern.length()))
                                + "'; write %% for a percent sign");
            }
            at++;
            Limits.checkString(text.length());
        }
        return text;
    }

    private boolean writeSequence(String modifier, char letter) {
        return switch (modifier) {
            case "" -> writeNumber(letter, NO_FLAG) || writeWord(letter);
            case "-", "_", "0" -> writeNumber(letter, modifier.charAt(0));
            case "3", "6", "9", ".", ".3", ".6", ".9" -> letter == 'f' && writeFraction(modifier);
            case ":", "::", ":::" -> letter == 'z' && writeOffset(modifier.length());
            default -> false;
        };
    }

    private boolean writeNumber(char letter, char flag) {
        char pad = flag != NO_FLAG ? flag : letter == 'e' || letter == 'k' || letter == 'l' ? '_' : '0';
        switch (letter) {
            case 'Y' -> year(time.getYear(), pad);
            case 'm' -> number(time.getMonthValue(), 2, pad);
            case 'd', 'e' -> number(time.getDayOfMonth(), 2, pad);
            case 'H', 'k' -> number(time.getHour(), 2, pad);
            case 'M' -> number(time.getMinute(), 2, pad);
            case 'S' -> number(time.getSecond(), 2, pad);
            case 'I', 'l' -> number((time.getHour() + 11) % 12 + 1, 2, pad);
            case 'f' -> number(time.getNano(), 9, pad);
            case 's' -> text.append(time.toEpochSecond());
            case 'C' -> number(Math.floorDiv(time.getYear(), 100), 2, pad);
            case 'y' -> number(Math.floorMod(time.getYear(), 100), 2, pad);
            case 'q' -> text.append(time.get(IsoFields.QUARTER_OF_YEAR));
            case 'j' -> number(time.getDayOfYear(), 3, pad);
            case 'w' -> text.append(weekday() % 7);
            case 'u' -> text.append(weekday());
            case 'U' -> number((time.getDayOfYear() + 6 - weekday() % 7) / 7, 2, pad);
            case 'W' -> number((time.getDayOfYear() + 7 - weekday()) / 7, 2, pad);
            case 'G' -> year(time.get(IsoFields.WEEK_BASED_YEAR), pad);
            case 'g' -> number(Math.floorMod(time.get(IsoFields.WEEK_BASED_YEAR), 100), 2, pad);
            case 'V' -> number(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2, pad);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean writeWord(char letter) {
        switch (letter) {
            case 'b', 'h' -> text.append(MONTHS.get(time.getMonthValue() - 1), 0, 3);
            case 'B' -> text.append(MONTHS.get(time.getMonthValue() - 1));
            case 'a' -> text.append(DAYS.get(weekday() - 1), 0, 3);
            case 'A' -> text.append(DAYS.get(weekday() - 1));
            case 'p' -> text.append(time.getHour() < 12 ? "AM" : "PM");
            case 'P' -> text.append(time.getHour() < 12 ? "am" : "pm");
            case 'z' -> writeOffset(0);
            case 'Z' -> writeOffset(time.getOffset().getTotalSeconds() % 60 == 0 ? 1 : 2);
            case 't' -> text.append('\t');
            case 'n' -> text.append('\n');
            case '%' -> text.append('%');
            default -> {
                String longer = expansion(letter);
                if (longer == null) {
                    return false;
                }
                write(longer);
            }
        }
        return true;
    }

    /** The pattern that a letter stands for, or null. */
    static @Nullable String expansion(char letter) {
        return switch (letter) {
            case 'F' -> "%Y-%m-%d";
            case 'D', 'x' -> "%m/%d/%y";
            case 'v' -> "%e-%b-%Y";
            case 'T', 'X' -> "%H:%M:%S";
            case 'R' -> "%H:%M";
            case 'r' -> "%I:%M:%S %p";
            case 'c' -> "%a %b %e %T %Y";
            case '+' -> "%FT%T%.f%:z";
            default -> null;
        };
    }

    /** Where the letter is of the sequence whose modifier starts at {@code start}. */
    static int letterAfter(String pattern, int start) {
        int at = start;
        while (at < pattern.length() && at - start < 3 && "-_0369.:".indexOf(pattern.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private boolean writeFraction(String modifier) {
        int nanos = time.getNano();
        int exact = nanos == 0 ? 0 : nanos % 1_000_000 == 0 ? 3 : nanos % 1000 == 0 ? 6 : 9;
        int digits = modifier.equals(".") ? exact : modifier.charAt(modifier.length() - 1) - '0';
        if (digits > 0) {
            text.append(modifier.startsWith(".") ? "." : "");
            number(nanos, 9, '0');
            text.setLength(text.length() - 9 + digits);
        }
        return true;
    }

    private boolean writeOffset(int colons) {
        int total = time.getOffset().getTotalSeconds();
        int seconds = Math.abs(total) + (colons < 2 ? 30 : 0);
        text.append(total < 0 ? '-' : '+');
        number(seconds / 3600, 2, '0');
        if (colons < 3) {
            text.append(colons > 0 ? ":" : "");
            number(seconds / 60 % 60, 2, '0');
        }
        if (colons == 2) {
            text.append(':');
            number(seconds % 60, 2, '0');
        }
        return true;
    }

    private int weekday() {
        return time.getDayOfWeek().getValue();
    }

    private void year(int year, char pad) {
        if (year < 0 || year > 9999) {
            text.append(year < 0 ? '-' : '+');
        }
        number(Math.abs(year), 4, pad);
    }

    private void number(int value, int width, char pad) {
        if (pad != '-' && value >= 0) {
            for (int place = 1, power = 10; place < width; place++, power *= 10) {
                if (value < power) {
                    text.append(pad == '_' ? ' ' : '0');
                }
            }
        }
        text.append(value);
    }
}
