package dev.bt.internal.lib.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bt.spi.value.Fault;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTimesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 3 * * *         | 2030-01-01T03:00:00Z
            0 0 * * 0         | 2030-01-06T00:00:00Z
            0 0 * * 7         | 2030-01-06T00:00:00Z
            0 0 * * 5-7       | 2030-01-04T00:00:00Z
            0 0 15 * fri      | 2030-01-04T00:00:00Z
            0 0 2 * fri       | 2030-01-02T00:00:00Z
            0 0 29 feb *      | 2032-02-29T00:00:00Z
            0 0 31 4,5 *      | 2030-05-31T00:00:00Z
            */20 9-17 * * 1-5 | 2030-01-01T09:00:00Z
            """)
    void fieldsMeanWhatTheyDoInCron(String cron, Instant next) {
        assertThat(new CronTimes(cron, ZoneOffset.UTC).after(Instant.parse("2030-01-01T00:00:00.5Z")))
                .isEqualTo(next);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"})
    void aroundClockChangesItAgreesWithAWalkThroughEveryMinute(ZoneId zone) {
        Random random = new Random(1);
        ZoneOffsetTransition change = zone.getRules().nextTransition(Instant.parse("2024-01-01T00:00:00Z"));
        for (int round = 0; round < 40; round++) {
            int step = List.of(15, 20, 30, 59).get(random.nextInt(4));
            int hour = List.of(-1, -1, 0, 1, 2, 3, 23).get(random.nextInt(7));
            CronTimes times = new CronTimes("*/" + step + " " + (hour < 0 ? "*" : hour) + " * * *", zone);
            Instant start = change.getInstant().minus(Duration.ofHours(6));
            List<Instant> expected = walk(
                    start,
                    zone,
                    hour < 0,
                    time -> time.getMinute() % step == 0 && (hour < 0 || time.getHour() == hour));
            Instant last = start;
            for (Instant next : expected) {
                assertThat(times.after(last)).as("%s after %s", times, last).isEqualTo(next);
                assertThat(times.after(next.minusMillis(1))).isEqualTo(next);
                last = next;
            }
            assertThat(expected).isNotEmpty();
            change = zone.getRules().nextTransition(change.getInstant());
        }
    }

    /** Fixed hours fire when the wall clock first reaches or passes them. */
    private static List<Instant> walk(Instant start, ZoneId zone, boolean isHourly, Predicate<LocalDateTime> matches) {
        List<Instant> firings = new ArrayList<>();
        LocalDateTime reached = LocalDateTime.ofInstant(start, zone);
        for (int minute = 1; minute < 32 * 60; minute++) {
            Instant now = start.plus(Duration.ofMinutes(minute));
            LocalDateTime wall = LocalDateTime.ofInstant(now, zone);
            boolean hasPassedOne = false;
            while (reached.isBefore(wall)) {
                reached = reached.plusMinutes(1);
                hasPassedOne |= matches.test(reached);
            }
            if (isHourly ? matches.test(wall) : hasPassedOne) {
                firings.add(now);
            }
        }
        return firings;
    }

    @Test
    void aBareSeparatorIsRefused() {
        assertThatThrownBy(() -> new CronTimes("30 2 29 2 |", ZoneId.of("UTC")))
                .isInstanceOf(Fault.class)
                .hasMessageContaining("no numbers");
    }
}
