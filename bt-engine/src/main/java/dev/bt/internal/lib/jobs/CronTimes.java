package dev.bt.internal.lib.jobs;

import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.schedule.CronSchedule;
import com.github.kagkarlsson.scheduler.task.schedule.CronStyle;
import com.github.kagkarlsson.scheduler.task.schedule.Schedule;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Fault;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;

/**
 * The instants that cron text names in a zone. The library works in UTC here, as a calendar, since in a zone it skips
 * the times that a clock change skips.
 */
final class CronTimes {
    private static final int FIELDS = 5;
    private static final int LONGEST_QUOTE = 200;

    /** Naming every value of every field takes less than half of it. The library needs seconds for very long lists. */
    private static final int LONGEST_TEXT = 1000;

    private final String text;
    private final ZoneId zone;
    private final boolean isEveryHour;
    private final CronSchedule calendar;

    CronTimes(String cron, ZoneId zone) {
        String[] fields = cron.strip().split("\\s+", -1);
        this.text = String.join(" ", fields);
        this.zone = zone;
        if (fields.length != FIELDS) {
            throw refusal("it needs five fields: minute, hour, day, month and weekday");
        }
        if (text.length() > LONGEST_TEXT) {
            throw refusal("it has more than " + LONGEST_TEXT + " characters");
        }
        isEveryHour = List.of("*", "*/1", "0-23").contains(fields[1]);
        try {
            calendar = new CronSchedule(text, ZoneOffset.UTC, CronStyle.UNIX);
            if (following(Instant.EPOCH).equals(Schedule.NEVER)) {
                throw refusal("no such day exists");
            }
        } catch (IllegalArgumentException e) {
            throw refusal(String.valueOf(e.getMessage()));
        } catch (IndexOutOfBoundsException bareSeparator) {
            throw refusal("a field has a separator, but no numbers");
        }
    }

    private Fault refusal(String why) {
        return new Fault("schedule() cannot use '" + LogText.clipped(text, LONGEST_QUOTE) + "': " + why);
    }

    /** The first one after that instant. */
    Instant after(Instant instant) {
        return isEveryHour ? inElapsedTime(instant, instant) : onceForEachWallTime(instant);
    }

    /** What runs in every hour keeps its rhythm through a clock change. The offset is that of {@code period}. */
    private Instant inElapsedTime(Instant from, Instant period) {
        ZoneOffset offset = zone.getRules().getOffset(period);
        Instant next = following(LocalDateTime.ofInstant(from, offset)).toInstant(offset);
        ZoneOffsetTransition change = zone.getRules().nextTransition(period);
        if (change == null || next.isBefore(change.getInstant())) {
            return next;
        }
        return inElapsedTime(change.getInstant().minusSeconds(1), change.getInstant());
    }

    /** A skipped time fires as the clocks jump, and a repeated one only the first time. */
    private Instant onceForEachWallTime(Instant from) {
        LocalDateTime time = LocalDateTime.ofInstant(from, zone);
        while (true) {
            time = following(time);
            ZoneOffsetTransition change = zone.getRules().getTransition(time);
            Instant next = change != null && change.isGap()
                    ? change.getInstant()
                    : time.atZone(zone).toInstant();
            if (next.isAfter(from)) {
                return next;
            }
        }
    }

    private LocalDateTime following(LocalDateTime time) {
        return LocalDateTime.ofInstant(
                following(time.truncatedTo(ChronoUnit.MINUTES).toInstant(ZoneOffset.UTC)), ZoneOffset.UTC);
    }

    private Instant following(Instant time) {
        return calendar.getNextExecutionTime(ExecutionComplete.simulatedSuccess(time));
    }

    @Override
    public String toString() {
        return text + " " + zone.normalized();
    }
}
