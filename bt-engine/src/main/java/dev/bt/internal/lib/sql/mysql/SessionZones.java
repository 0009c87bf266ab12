package dev.bt.internal.lib.sql.mysql;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The zones in which the times of one connection are written.
 *
 * @param ofDateTimes that of DATETIME columns, which store what a clock shows
 * @param ofTimestamps the session's own, in which the server shows the instants of TIMESTAMP columns. On a server
 *     without zone tables it is the present offset of the other.
 */
record SessionZones(ZoneId script, ZoneId ofDateTimes, ZoneId ofTimestamps) {
    boolean areAllOne() {
        return script.equals(ofDateTimes) && script.equals(ofTimestamps);
    }

    /** Whether the instant is written alike in all three. */
    boolean agreeOn(Instant instant) {
        ZoneOffset offset = script.getRules().getOffset(instant);
        return offset.equals(ofDateTimes.getRules().getOffset(instant))
                && offset.equals(ofTimestamps.getRules().getOffset(instant));
    }

    /** The zone of a column with that type, or null if it holds no times. */
    @Nullable
    ZoneId ofColumn(String type) {
        return type.equals("TIMESTAMP") ? ofTimestamps : type.equals("DATETIME") ? ofDateTimes : null;
    }
}
