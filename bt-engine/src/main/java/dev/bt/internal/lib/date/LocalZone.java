package dev.bt.internal.lib.date;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Nil;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

/** The time zone in which an engine shows dates, unless a script names another. */
public record LocalZone(ZoneId id) {
    public static ZoneId of(Platform platform) {
        return platform.service(LocalZone.class, LocalZone::named).id;
    }

    private static LocalZone named(Platform platform) {
        String setting = platform.environment().getOrDefault("TZ", "");
        String name = setting.startsWith(":") ? setting.substring(1) : setting;
        // The JDK has read any other spelling of TZ already, as the system's zone.
        return new LocalZone(ZoneId.getAvailableZoneIds().contains(name) ? ZoneId.of(name) : ZoneId.systemDefault());
    }

    /** The zone that a script names, or the engine's for {@code null} and {@code empty}. */
    public static ZoneId chosen(Object name, Platform platform) {
        if (name instanceof Nil) {
            return of(platform);
        }
        String text = Values.text(name);
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw Thrown.outside(
                    "date",
                    "'" + LogText.clipped(text, DateParser.LONGEST_QUOTE)
                            + "' is not a time zone: write it as Europe/Berlin, UTC or +05:30",
                    null);
        }
    }

    /** The instant of a wall-clock time: the later one if the clocks repeat it, and moved forward if they skip it. */
    public static ZonedDateTime resolve(LocalDateTime local, ZoneId zone) {
        return local.atZone(zone).withLaterOffsetAtOverlap();
    }
}
