package dev.bt.internal.lib.date;

import dev.bt.internal.value.NumberSyntax;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a date by a pattern of {@link DateFormatter}. */
final class DateScanner {
    private static final ZonedDateTime EPOCH = Instant.EPOCH.atZone(ZoneOffset.UTC);
    private static final List<String> HALVES = List.of("AM", "PM");
    private static final Pattern OFFSET = Pattern.compile("[+-]\\d\\d(:?\\d\\d(:\\d\\d)?)?|Z");
    private static final Pattern ZONE = Pattern.compile("[A-Za-z0-9/_+:-]{1,60}");

    /** The letters of numbers that can be worked out from the day, and so must agree with it. */
    private static final String DAY_FIELDS = "YCyqmdjwuUWGgV";

    /** As in POSIX, a year of two digits lies from 1969 to 2068. */
    private static final int FIRST_SHORT_YEAR = 69;

    private final String text;
    private final Map<Character, Long> fields = new HashMap<>();
    private @Nullable ZoneId writtenZone;
    private int at;

    private DateScanner(String text) {
        this.text = text;
    }

    /** The date as seen in {@code zone}, or null if the text is none. A bad pattern is a fault whatever the text. */
    static @Nullable ZonedDateTime scan(String text, String pattern, ZoneId zone) {
        DateFormatter.format(EPOCH, pattern);
        return scanByValidPattern(text, pattern, zone);
    }

    static @Nullable ZonedDateTime scanByValidPattern(String text, String pattern, ZoneId zone) {
        DateScanner scanner = new DateScanner(NumberSyntax.trim(text));
        try {
            return scanner.follow(pattern.strip()) && scanner.at == scanner.text.length() ? scanner.result(zone) : null;
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }

    private boolean follow(String pattern) {
        boolean fits = true;
        int next = 0;
        while (fits && next < pattern.length()) {
            char c = pattern.charAt(next++);
            if (c == '%') {
                int letter = DateFormatter.letterAfter(pattern, next);
                fits = sequence(pattern.substring(next, letter), pattern.charAt(letter));
                next = letter + 1;
            } else {
                fits = NumberSyntax.isWhiteSpace(c) ? skipSpace() : take(String.valueOf(c));
            }
        }
        return fits;
    }

    private boolean sequence(String modifier, char letter) {
        String longer = DateFormatter.expansion(letter);
        if (longer != null) {
            return follow(longer);
        }
        return switch (letter) {
            // Four digits, or '1/6/25' would be in the year 25.
            case 'Y', 'G' -> signed(letter, modifier.isEmpty() ? 4 : 1, 4, 6);
            case 's' -> signed(letter, 1, 18, 18);
            case 'y', 'g', 'C' -> number(letter, modifier.isEmpty() ? 2 : 1, 2, 1);
            case 'j' -> number(letter, 1, 3, 1);
            case 'q', 'w', 'u' -> number(letter, 1, 1, 1);
            case 'e' -> number('d', 1, 2, 1);
            case 'k' -> number('H', 1, 2, 1);
            case 'l' -> number('I', 1, 2, 1);
            case 'b', 'h', 'B' -> name('m', DateFormatter.MONTHS);
            case 'a', 'A' -> name('u', DateFormatter.DAYS);
            case 'p', 'P' -> name('p', HALVES);
            case 'f' -> fraction(modifier);
            case 'z' -> zone(OFFSET);
            case 'Z' -> zone(ZONE);
            case 't', 'n' -> skipSpace();
            case '%' -> take("%");
            default -> number(letter, 1, 2, 1);
        };
    }

    private boolean signed(char field, int least, int most, int mostAfterSign) {
        skipSpace();
        int sign = take("-") ? -1 : take("+") ? 1 : 0;
        return number(field, least, sign == 0 ? most : mostAfterSign, sign == 0 ? 1 : sign);
    }

    private boolean number(char field, int least, int most, int sign) {
        skipSpace();
        String digits = digits(most);
        return digits.length() >= least && note(field, sign * Long.parseLong(digits));
    }

    private boolean fraction(String modifier) {
        if (modifier.startsWith(".") && !take(".")) {
            return true;
        }
        String digits = digits(modifier.equals("3") ? 3 : modifier.equals("6") ? 6 : 9);
        return !digits.isEmpty() && note('f', Long.parseLong(digits + "0".repeat(9 - digits.length())));
    }

    private String digits(int most) {
        int start = at;
        while (at - start < most && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return text.substring(start, at);
    }

    private boolean name(char field, List<String> names) {
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (take(name) || take(name.substring(0, Math.min(3, name.length())))) {
                return note(field, i + 1L);
            }
        }
        return false;
    }

    private boolean zone(Pattern form) {
        Matcher found = form.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return false;
        }
        writtenZone = ZoneId.of(found.group());
        at = found.end();
        return true;
    }

    private boolean take(String expected) {
        boolean isThere = text.regionMatches(true, at, expected, 0, expected.length());
        at += isThere ? expected.length() : 0;
        return isThere;
    }

    private boolean skipSpace() {
        while (at < text.length() && NumberSyntax.isWhiteSpace(text.charAt(at))) {
            at++;
        }
        return true;
    }

    /** False if the text has already given the field another value. */
    private boolean note(char field, long value) {
        Long earlier = fields.put(field, value);
        return earlier == null || earlier == value;
    }

    private int field(char letter, int otherwise) {
        Long value = fields.get(letter);
        return value == null ? otherwise : value.intValue();
    }

    private @Nullable ZonedDateTime result(ZoneId zone) {
        Long seconds = fields.get('s');
        if (seconds != null) {
            return Instant.ofEpochSecond(seconds, field('f', 0)).atZone(zone);
        }
        LocalDate day = day();
        if (day == null || field('I', 1) < 1 || field('I', 1) > 12) {
            return null;
        }
        int onDial = field('I', 0);
        int hour = field('H', fields.containsKey('p') ? onDial % 12 + (field('p', 1) - 1) * 12 : onDial);
        if (field('p', hour / 12 + 1) != hour / 12 + 1) {
            return null;
        }
        LocalDateTime local = day.atTime(hour, field('M', 0), field('S', 0), field('f', 0));
        return LocalZone.resolve(local, writtenZone != null ? writtenZone : zone)
                .withZoneSameInstant(zone);
    }

    /** The first day that agrees with all the fields, which serves weeks and days of the year as it does months. */
    private @Nullable LocalDate day() {
        int shortYear = field('y', field('g', 70));
        int year = field('Y', field('G', field('C', shortYear < FIRST_SHORT_YEAR ? 20 : 19) * 100 + shortYear));
        LocalDate first = LocalDate.of(year, field('m', 1), field('d', 1));
        if (fields.containsKey('m') && fields.containsKey('d')) {
            return agrees(first) ? first : null;
        }
        // The first ISO week may start in December.
        boolean countsWeeks = fields.containsKey('G') || fields.containsKey('g');
        Stream<LocalDate> days = first.minusDays(countsWeeks ? 3 : 0).datesUntil(first.plusDays(370));
        return days.filter(this::agrees).findFirst().orElse(null);
    }

    private static long fieldOf(LocalDate day, char letter) {
        return switch (letter) {
            case 'Y' -> day.getYear();
            case 'm' -> day.getMonthValue();
            case 'd' -> day.getDayOfMonth();
            default -> Long.parseLong(DateFormatter.format(day.atStartOfDay(ZoneOffset.UTC), "%-" + letter));
        };
    }

    private boolean agrees(LocalDate day) {
        for (Map.Entry<Character, Long> field : fields.entrySet()) {
            if (DAY_FIELDS.indexOf(field.getKey()) >= 0 && fieldOf(day, field.getKey()) != field.getValue()) {
                return false;
            }
        }
        return true;
    }
}
