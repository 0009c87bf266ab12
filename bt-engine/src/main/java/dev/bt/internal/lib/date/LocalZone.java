package dev.bt.internal.lib.date;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.value.Thrown;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** The one time zone of an engine. */
record LocalZone(ZoneId id) {
    static ZoneId of(Platform platform) {
        return platform.service(LocalZone.class, LocalZone::named).id;
    }

    private static LocalZone named(Platform platform) {
        String setting = platform.environment().getOrDefault("TZ", "");
        String name = setting.startsWith(":") ? setting.substring(1) : setting;
        // The JDK has read any other spelling of TZ already, as the system's zone.
        return new LocalZone(ZoneId.getAvailableZoneIds().contains(name) ? ZoneId.of(name) : ZoneId.systemDefault());
    }

    /** The instant of a wall-clock time: the later one if the clocks went back over it. */
    static ZonedDateTime resolve(LocalDateTime local, ZoneId zone) {
        ZonedDateTime time = local.atZone(zone).withLaterOffsetAtOverlap();
        if (!time.toLocalDateTime().equals(local)) {
            throw Thrown.outside(
                    "date", "the time " + local + " does not exist in " + zone + ", where the clocks skip it", null);
        }
        return time;
    }
}
