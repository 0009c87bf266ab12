package dev.bt.internal.lib.date;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;

/** An instant and the zone in which it is read and printed. Dates are equal and ordered by their instants alone. */
public final class DateValue extends LibraryValue implements Comparable<DateValue> {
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

    /** It throws to the script if the year is out of range. {@link LocalZone#of} gives the engine's zone. */
    public static DateValue of(Instant instant, ZoneId zone) {
        try {
            return new DateValue(instant.atZone(zone));
        } catch (DateTimeException e) {
            throw outOfRange();
        }
    }

    public Instant toInstant() {
        return time.toInstant();
    }

    public ZoneId zone() {
        return time.getZone();
    }

    public ZonedDateTime time() {
        return time;
    }

    private static Thrown outOfRange() {
        return Thrown.outside("date", "the date lies outside the years " + FIRST_YEAR + " to " + LAST_YEAR, null);
    }

    @Builtin(
            name = "date",
            constructor = true,
            doc = """
            Now, or the instant that `value` gives: a Date, Unix seconds, or text such as `2024-03-05`, `20240305`, \
            `2024/03/05 07:08`, ISO 8601 or an HTTP date. The Date is shown in `zone`, by default the one that `TZ` \
            names, and text without an offset is read in it. Any other value throws `{kind: 'date', message, code}`.""",
            example = "print date('2024-03-05T07:08Z', 'Asia/Tokyo')",
            prints = "2024-03-05 16:08:00")
    public static DateValue construct(Run run, @Nullable Object value, @Default(Default.EMPTY) Object zone) {
        ZoneId shownIn = LocalZone.chosen(zone, run.platform());
        return value == null ? new DateValue(ZonedDateTime.now(shownIn)) : read(value, shownIn);
    }

    @Builtin(
            name = "date.parse",
            doc = """
            The Date that the text gives, or `null` if it is none. `pattern` is one of `format`, and must fit the whole \
            text. Without it, the text is read as by `date()`, except that Unix seconds need the pattern `%s`.""",
            example = "print [date.parse('5.3.2024', '%d.%m.%Y'), date.parse('2024-02-30')]",
            prints = "[\"2024-03-05 00:00:00\",null]")
    public static Object parse(
            Run run, Object text, @Default(Default.EMPTY) Object pattern, @Default(Default.EMPTY) Object zone) {
        ZoneId shownIn = LocalZone.chosen(zone, run.platform());
        String written = Values.text(text);
        if (text instanceof DateValue date) {
            return of(date.toInstant(), shownIn);
        }
        try {
            ZonedDateTime time = pattern instanceof Nil
                    ? DateParser.parseOrNull(written, shownIn)
                    : DateScanner.scan(written, Values.text(pattern), shownIn);
            return time == null ? Nil.NULL : new DateValue(time);
        } catch (Thrown noDate) {
            return Nil.NULL;
        }
    }

    @Builtin(
            name = "in_zone",
            doc = "The same instant, read and printed in a zone such as `Europe/Berlin`, `UTC` or `+05:30`.",
            example = "print date('2024-07-01T12:00Z').in_zone('Europe/Berlin').hour()",
            prints = "14")
    public DateValue inZone(Run run, Object zone) {
        return of(toInstant(), LocalZone.chosen(zone, run.platform()));
    }

    private static DateValue read(Object value, ZoneId zone) {
        if (value instanceof DateValue date) {
            return of(date.toInstant(), zone);
        }
        if (value instanceof Double number && number.isNaN()) {
            throw Thrown.outside("date", "a date cannot be made from NaN", null);
        }
        if (value instanceof Number || LibraryValues.numberIn(value) != null) {
            return at(Values.toInt(value), 1, zone);
        }
        if (!Values.isString(value)) {
            throw Thrown.outside("date", "a date needs a number or a String, found " + Values.typeName(value), null);
        }
        String text = value.toString().strip();
        Long seconds = DateParser.isCompactDay(text) ? null : NumberSyntax.parseInt(text);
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
            doc = "The first instant of the same local day, which is midnight unless the clocks skip that.",
            example = "print date('2024-03-05 07:08').start_of_day()",
            prints = "2024-03-05 00:00:00")
    public DateValue startOfDay() {
        return new DateValue(time.toLocalDate().atStartOfDay(time.getZone()));
    }

    @Builtin(
            name = "add",
            doc = """
            A later date, or an earlier one for a negative `amount`. `millis`, `seconds`, `minutes` and `hours` are \
            elapsed time. `days`, `weeks`, `months` and `years` follow the calendar and keep the time of day.""",
            example = "print date('2024-01-31').add(1, 'month')",
            prints = "2024-02-29 00:00:00")
    public DateValue add(long amount, @Default("seconds") String unit) {
        ChronoUnit step = unitNamed(unit, "add");
        try {
            // A time that the clocks repeat would otherwise move to its second occurrence.
            return new DateValue(
                    step.isTimeBased() || amount == 0
                            ? time.plus(amount, step)
                            : LocalZone.resolve(time.toLocalDateTime().plus(amount, step), time.getZone()));
        } catch (ArithmeticException | DateTimeException e) {
            throw outOfRange();
        }
    }

    @Builtin(
            name = "diff",
            doc = "This date minus `other`, in whole units of `add`. The calendar is that of this date's zone.",
            example = "print date('2024-01-20').diff('2024-01-05', 'weeks')",
            prints = "2")
    public long diff(Object other, @Default("millis") String unit) {
        ChronoUnit step = unitNamed(unit, "diff");
        ZonedDateTime start = read(other, time.getZone()).time;
        return step.isDateBased()
                ? step.between(start.toLocalDateTime(), time.toLocalDateTime())
                : Duration.ofSeconds(timestamp() - start.toEpochSecond(), nanos() - start.getNano())
                                .toMillis()
                        / step.getDuration().toMillis();
    }

    private static ChronoUnit unitNamed(String unit, String method) {
        return switch (unit) {
            case "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "second", "seconds" -> ChronoUnit.SECONDS;
            case "minute", "minutes" -> ChronoUnit.MINUTES;
            case "hour", "hours" -> ChronoUnit.HOURS;
            case "day", "days" -> ChronoUnit.DAYS;
            case "week", "weeks" -> ChronoUnit.WEEKS;
            case "month", "months" -> ChronoUnit.MONTHS;
            case "year", "years" -> ChronoUnit.YEARS;
            default ->
                throw new Fault(method + "() has no unit '" + unit
                        + "'; use millis, seconds, minutes, hours, days, weeks, months or years");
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
    public @Nullable Double order(Object other) {
        return other instanceof DateValue date ? Double.valueOf(compareTo(date)) : null;
    }

    @Override
    public int compareTo(DateValue other) {
        int seconds = Long.compare(timestamp(), other.timestamp());
        return seconds != 0 ? seconds : Long.compare(nanos(), other.nanos());
    }

    @Override
    public boolean isShareable() {
        return true;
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
