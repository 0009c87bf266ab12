package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.date.LocalZone;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Times as databases write them: {@code 2025-06-01 12:00:00}, with no, three or six digits of a second. */
public final class TimeTexts {
    private static final int TO_THE_MINUTE = "2000-01-01 00:00".length();
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[+-]\\d\\d:\\d\\d)?");

    private TimeTexts() {}

    public static String of(LocalDateTime time) {
        String text = time.toString().replace('T', ' ');
        return text.length() == TO_THE_MINUTE ? text + ":00" : text;
    }

    /** What the clocks of that zone show. */
    public static String of(Instant instant, ZoneId zone) {
        return of(LocalDateTime.ofInstant(instant, zone));
    }

    /** Text that {@code date()} reads as the same instant. It has an offset only where it needs one for that. */
    public static String forScript(ZonedDateTime time, ZoneId scriptZone) {
        LocalDateTime local = time.toLocalDateTime();
        return LocalZone.resolve(local, scriptZone).isEqual(time) ? of(local) : of(local) + time.getOffset();
    }

    /** A database's time as the script's clocks show it. Text that is no time stays as it is. */
    public static String moved(String text, ZoneId from, ZoneId scriptZone) {
        Instant instant = parse(text, from);
        return instant == null ? text : forScript(instant.atZone(scriptZone), scriptZone);
    }

    /** Null if the text is no day with a time. */
    public static @Nullable Instant parse(String text, ZoneId zone) {
        Matcher parts = TIME.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        try {
            LocalDateTime local = LocalDateTime.parse(parts.group(1) + 'T' + parts.group(2));
            return LocalZone.resolve(local, parts.group(3) == null ? zone : ZoneOffset.of(parts.group(3)))
                    .toInstant();
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    /** Without its fraction, which a column of whole seconds would round up into the future. */
    public static Instant boundInstant(DateValue date) {
        return date.toInstant().truncatedTo(ChronoUnit.SECONDS);
    }

    /** Null if Java knows no such zone. */
    public static @Nullable ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name).normalized();
        } catch (DateTimeException unknown) {
            return null;
        }
    }
}
