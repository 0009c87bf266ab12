package dev.bt.internal.lib.date;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;

/** An instant, seen in the engine's time zone. */
public final class DateValue extends LibraryValue {
    private static final String PLAIN = "%Y-%m-%d %H:%M:%S";
    private static final int FIRST_YEAR = -262_143;
    private static final int LAST_YEAR = 262_142;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final ZonedDateTime time;

    private DateValue(ZonedDateTime time) {
        if (time.getYear() < FIRST_YEAR || time.getYear() > LAST_YEAR) {
            throw outOfRange();
        }
        this.time = time;
    }

    private static Thrown outOfRange() {
        return Thrown.outside("date", "the date lies outside the years " + FIRST_YEAR + " to " + LAST_YEAR, null);
    }

    @Builtin(
            name = "date",
            constructor = true,
            doc = """
            Now, or the instant that `value` gives: Unix seconds, or text such as `2024-03-05`, `2024/03/05 07:08` or \
            ISO 8601. Dates are shown in the zone that `TZ` names, and text without an offset is read in it. \
            Any other value throws `{kind: 'date', message, code}`.""",
            example = "print date('2024-03-05T07:08')",
            prints = "2024-03-05 07:08:00")
    public static DateValue of(Run run, @Nullable Object value) {
        ZoneId zone = LocalZone.of(run.platform());
        return value == null ? new DateValue(ZonedDateTime.now(zone)) : read(value, zone);
    }

    private static DateValue read(Object value, ZoneId zone) {
        if (value instanceof Double number && number.isNaN()) {
            throw Thrown.outside("date", "a date cannot be made from NaN", null);
        }
        if (value instanceof Number seconds) {
            return at(seconds.longValue(), 1, zone);
        }
        if (!Values.isString(value)) {
            throw Thrown.outside("date", "a date needs a number or a String, found " + Values.typeName(value), null);
        }
        Long seconds = NumberSyntax.parseInt(value.toString().strip());
        return seconds != null ? at(seconds, 1, zone) : new DateValue(DateParser.parse(value.toString(), zone));
    }

    private static DateValue at(long count, long perSecond, ZoneId zone) {
        long nanos = Math.floorMod(count, perSecond) * (NANOS_PER_SECOND / perSecond);
        try {
            return new DateValue(Instant.ofEpochSecond(Math.floorDiv(count, perSecond), nanos)
                    .atZone(zone));
        } catch (DateTimeException e) {
            throw outOfRange();
        }
    }

    @Builtin(
            name = "from_string",
            doc = "The date that the text gives, read as by `date()`.",
            example = "print date.from_string('2001/9/9').year()",
            prints = "2001")
    public DateValue fromString(String text) {
        return read(text, time.getZone());
    }

    @Builtin(
            name = "from_timestamp",
            doc = "The date that many seconds after the start of 1970 in UTC.",
            example = "print date.from_timestamp(60).timestamp_millis()",
            prints = "60000")
    public DateValue fromTimestamp(long seconds) {
        return at(seconds, 1, time.getZone());
    }

    @Builtin(
            name = "from_millis",
            doc = "As `from_timestamp`, in milliseconds.",
            example = "print date.from_millis(1500).millis()",
            prints = "500")
    public DateValue fromMillis(long millis) {
        return at(millis, 1000, time.getZone());
    }

    @Builtin(
            name = "from_micros",
            doc = "As `from_timestamp`, in microseconds.",
            example = "print date.from_micros(1500).micros()",
            prints = "1500")
    public DateValue fromMicros(long micros) {
        return at(micros, 1_000_000, time.getZone());
    }

    @Builtin(
            name = "from_nanos",
            doc = "As `from_timestamp`, in nanoseconds.",
            example = "print date.from_nanos(1500).nanos()",
            prints = "1500")
    public DateValue fromNanos(long nanos) {
        return at(nanos, NANOS_PER_SECOND, time.getZone());
    }

    @Builtin(
            name = "timestamp",
            doc = "Whole seconds since the start of 1970 in UTC.",
            example = "print date('1970-01-02T00:00Z').timestamp()",
            prints = "86400")
    public long timestamp() {
        return time.toEpochSecond();
    }

    @Builtin(
            name = "timestamp_millis",
            doc = "As `timestamp`, in milliseconds.",
            example = "print date(2).timestamp_millis()",
            prints = "2000")
    public long timestampMillis() {
        return timestamp() * 1000 + millis();
    }

    @Builtin(
            name = "timestamp_micros",
            doc = "As `timestamp`, in microseconds.",
            example = "print date(2).timestamp_micros()",
            prints = "2000000")
    public long timestampMicros() {
        return timestamp() * 1_000_000 + micros();
    }

    @Builtin(
            name = "timestamp_nanos",
            doc = "As `timestamp`, in nanoseconds. It throws before 1677 and after 2262, where no Int holds it.",
            example = "print date(2).timestamp_nanos()",
            prints = "2000000000")
    public long timestampNanos() {
        try {
            return Duration.ofSeconds(timestamp(), nanos()).toNanos();
        } catch (ArithmeticException e) {
            throw Thrown.outside(
                    "date", "timestamp_nanos() of " + text() + " does not fit an Int; use timestamp_micros()", null);
        }
    }

    @Builtin(name = "year", doc = "The year.", example = "print date('2024-03-05').year()", prints = "2024")
    public long year() {
        return time.getYear();
    }

    @Builtin(
            name = "month",
            doc = "The month, from 1 to 12.",
            example = "print date('2024-03-05').month()",
            prints = "3")
    public long month() {
        return time.getMonthValue();
    }

    @Builtin(
            name = "day",
            doc = "The day of the month, from 1.",
            example = "print date('2024-03-05').day()",
            prints = "5")
    public long day() {
        return time.getDayOfMonth();
    }

    @Builtin(
            name = "hour",
            doc = "The hour, from 0 to 23.",
            example = "print date('2024-03-05 07:08:09').hour()",
            prints = "7")
    public long hour() {
        return time.getHour();
    }

    @Builtin(name = "minute", doc = "The minute.", example = "print date('2024-03-05 07:08:09').minute()", prints = "8")
    public long minute() {
        return time.getMinute();
    }

    @Builtin(name = "second", doc = "The second.", example = "print date('2024-03-05 07:08:09').second()", prints = "9")
    public long second() {
        return time.getSecond();
    }

    @Builtin(
            name = "millis",
            doc = "The fraction of the second, in milliseconds.",
            example = "print date('2024-03-05 07:08:09.25').millis()",
            prints = "250")
    public long millis() {
        return time.getNano() / 1_000_000;
    }

    @Builtin(
            name = "micros",
            doc = "The fraction of the second, in microseconds.",
            example = "print date('2024-03-05 07:08:09.25').micros()",
            prints = "250000")
    public long micros() {
        return time.getNano() / 1000;
    }

    @Builtin(
            name = "nanos",
            doc = "The fraction of the second, in nanoseconds.",
            example = "print date('2024-03-05 07:08:09.25').nanos()",
            prints = "250000000")
    public long nanos() {
        return time.getNano();
    }

    @Builtin(
            name = "weekday",
            doc = "The day of the week, from 1 for Monday to 7 for Sunday.",
            example = "print date('2024-03-05').weekday()",
            prints = "2")
    public long weekday() {
        return time.getDayOfWeek().getValue();
    }

    @Builtin(name = "week", doc = "The ISO week number.", example = "print date('2024-03-05').week()", prints = "10")
    public long week() {
        return time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    }

    @Builtin(
            name = "yearday",
            doc = "The day of the year, from 1.",
            example = "print date('2024-03-05').yearday()",
            prints = "65")
    public long yearday() {
        return time.getDayOfYear();
    }

    @Builtin(
            name = "quarter",
            doc = "The quarter of the year, from 1 to 4.",
            example = "print date('2024-03-05').quarter()",
            prints = "1")
    public long quarter() {
        return time.get(IsoFields.QUARTER_OF_YEAR);
    }

    @Builtin(
            name = "start_of_day",
            doc = "Midnight at the start of the same local day.",
            example = "print date('2024-03-05 07:08').start_of_day()",
            prints = "2024-03-05 00:00:00")
    public DateValue startOfDay() {
        return new DateValue(LocalZone.resolve(time.toLocalDate().atStartOfDay(), time.getZone()));
    }

    @Builtin(
            name = "add",
            doc = """
            A later date, or an earlier one for a negative `amount`. `millis`, `seconds`, `minutes`, `hours`, `days` \
            and `weeks` are fixed lengths of time. `months` and `years` follow the calendar and keep the time of day.""",
            example = "print date('2024-01-31').add(1, 'month')",
            prints = "2024-02-29 00:00:00")
    public DateValue add(long amount, @Default("seconds") String unit) {
        try {
            return new DateValue(
                    switch (unit) {
                        case "month", "months" ->
                            LocalZone.resolve(time.toLocalDateTime().plusMonths(amount), time.getZone());
                        case "year", "years" ->
                            LocalZone.resolve(time.toLocalDateTime().plusYears(amount), time.getZone());
                        default -> time.plus(Duration.ofMillis(Math.multiplyExact(amount, millisIn(unit, "add"))));
                    });
        } catch (ArithmeticException | DateTimeException e) {
            throw outOfRange();
        }
    }

    @Builtin(
            name = "diff",
            doc = "This date minus `other`, in whole `millis`, `seconds`, `minutes`, `hours`, `days` or `weeks`.",
            example = "print date('2024-01-20').diff('2024-01-05', 'weeks')",
            prints = "2")
    public long diff(Object other, @Default("millis") String unit) {
        DateValue start = other instanceof DateValue date ? date : read(other, time.getZone());
        return Duration.ofSeconds(timestamp() - start.timestamp(), nanos() - start.nanos())
                        .toMillis()
                / millisIn(unit, "diff");
    }

    private static long millisIn(String unit, String method) {
        return switch (unit) {
            case "millis", "millisecond", "milliseconds" -> 1;
            case "second", "seconds" -> 1000;
            case "minute", "minutes" -> 60_000;
            case "hour", "hours" -> 3_600_000;
            case "day", "days" -> 86_400_000;
            case "week", "weeks" -> 604_800_000;
            default ->
                throw new Fault(
                        method + "() has no unit '" + unit + "'; use millis, seconds, minutes, hours, days or weeks");
        };
    }

    @Builtin(
            name = "format",
            doc = """
            The date written by a `strftime` pattern, with English names: `%Y` `%m` `%d` `%H` `%M` `%S` for numbers, \
            `%B` `%b` `%A` `%a` for names, `%I` `%p` for the 12-hour clock, `%F` `%T` `%R` `%D` `%c` for whole dates \
            and times, `%+` for ISO 8601, `%z` `%:z` for the offset, `%.3f` for a fraction, `%j` `%V` `%q` for the day, \
            week and quarter of the year, and `%s` for Unix seconds. `%-d` drops the padding and `%_d` pads with spaces.""",
            example = "print date('2024-03-05').format('%A, %-d %B %Y')",
            prints = "Tuesday, 5 March 2024")
    public String format(@Default(PLAIN) String pattern) {
        return DateFormatter.format(time, pattern);
    }

    @Builtin(
            name = "to_string",
            doc = "The local date and time, as `print` shows them.",
            example = "print date('2024/3/5').to_string()",
            prints = "2024-03-05 00:00:00")
    @Override
    public String text() {
        return format(PLAIN);
    }

    @Override
    public String typeName() {
        return "Date";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DateValue date && time.isEqual(date.time);
    }

    @Override
    public int hashCode() {
        return time.toInstant().hashCode();
    }
}
