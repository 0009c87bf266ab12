package dev.bt.internal.host.argument;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.Values;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.IllformedLocaleException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Text, and the types that scripts write as text: enums, times, identifiers and the like. A Date is a time too. */
@SuppressWarnings("JavaUtilDate")
final class TextArgument extends ArgumentType {
    private static final int UUID_LENGTH = 36;

    private static final Map<Class<?>, Function<String, Object>> FROM_TEXT = Map.ofEntries(
            Map.entry(String.class, text -> text),
            Map.entry(CharSequence.class, text -> text),
            Map.entry(Character.class, text -> ofLength(1, text).charAt(0)),
            // It would fill up groups that are too short.
            Map.entry(UUID.class, text -> UUID.fromString(ofLength(UUID_LENGTH, text))),
            Map.entry(URI.class, URI::create),
            Map.entry(
                    Locale.class,
                    text -> new Locale.Builder().setLanguageTag(text).build()),
            Map.entry(Currency.class, Currency::getInstance),
            Map.entry(ZoneId.class, ZoneId::of),
            Map.entry(Duration.class, Duration::parse),
            Map.entry(Period.class, Period::parse),
            Map.entry(Year.class, Year::parse),
            Map.entry(YearMonth.class, YearMonth::parse),
            Map.entry(MonthDay.class, MonthDay::parse),
            Map.entry(OffsetTime.class, OffsetTime::parse),
            Map.entry(LocalDate.class, LocalDate::parse),
            Map.entry(LocalTime.class, LocalTime::parse),
            Map.entry(LocalDateTime.class, text -> LocalDateTime.parse(iso(text))),
            Map.entry(java.sql.Date.class, text -> java.sql.Date.valueOf(LocalDate.parse(text))),
            Map.entry(java.sql.Time.class, text -> java.sql.Time.valueOf(LocalTime.parse(text))),
            Map.entry(java.sql.Timestamp.class, text -> java.sql.Timestamp.valueOf(LocalDateTime.parse(iso(text)))));

    /** Those that {@link #FROM_TEXT} lacks take text that has an offset. */
    private static final Map<Class<?>, Function<ZonedDateTime, Object>> FROM_DATE = Map.of(
            ZonedDateTime.class, time -> time,
            OffsetDateTime.class, ZonedDateTime::toOffsetDateTime,
            Instant.class, ZonedDateTime::toInstant,
            Date.class, time -> Date.from(time.toInstant()),
            LocalDate.class, ZonedDateTime::toLocalDate,
            LocalTime.class, ZonedDateTime::toLocalTime,
            LocalDateTime.class, ZonedDateTime::toLocalDateTime,
            java.sql.Date.class, time -> java.sql.Date.valueOf(time.toLocalDate()),
            java.sql.Timestamp.class, time -> java.sql.Timestamp.from(time.toInstant()));

    private final Class<?> boxed;
    private final boolean isText;
    private final @Nullable Function<String, Object> fromText;
    private final @Nullable Function<ZonedDateTime, Object> fromDate;
    private final Map<String, Object> constants = new LinkedHashMap<>();

    TextArgument(Class<?> raw, Class<?> boxed) {
        super(raw);
        this.boxed = boxed;
        this.isText = boxed.isAssignableFrom(String.class);
        this.fromText = FROM_TEXT.get(boxed);
        this.fromDate = FROM_DATE.get(boxed);
        if (boxed.isEnum()) {
            for (Object constant : boxed.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
        }
    }

    static boolean handles(Class<?> boxed) {
        return boxed.isEnum() || FROM_TEXT.containsKey(boxed) || FROM_DATE.containsKey(boxed);
    }

    @Override
    int costOfData(Object value) {
        if (Values.isString(value)) {
            return isText ? 0 : 1;
        } else if (value instanceof DateValue) {
            // An instant keeps more of a Date than a local time does.
            return fromDate == null ? UNFIT : fromText == null ? 0 : boxed == LocalDateTime.class ? 1 : 2;
        }
        return isText && (value instanceof Number || value instanceof Decimal) ? ACROSS_KINDS : UNFIT;
    }

    @Override
    Object convertData(Object value, int depth) {
        Object converted;
        try {
            if (fromDate != null && value instanceof DateValue date) {
                converted = fromDate.apply(date.time());
            } else if (fromText != null) {
                converted = fromText.apply(Values.text(value));
            } else if (fromDate != null) {
                converted = fromDate.apply(ZonedDateTime.parse(iso(Values.text(value))));
            } else {
                converted = constants.get(Values.text(value));
            }
        } catch (IllegalArgumentException | DateTimeException | IllformedLocaleException malformed) {
            converted = null;
        }
        if (converted == null) {
            throw mismatch(value);
        }
        return converted;
    }

    @Override
    String choices() {
        if (fromText == null && fromDate != null) {
            return "; pass a Date, or text with an offset such as 2024-03-05T07:08Z";
        }
        return constants.isEmpty() ? "" : ", which is one of " + String.join(", ", constants.keySet());
    }

    private static String iso(String time) {
        return time.replace(' ', 'T');
    }

    private static String ofLength(int length, String text) {
        if (text.length() != length) {
            throw new IllegalArgumentException();
        }
        return text;
    }
}
