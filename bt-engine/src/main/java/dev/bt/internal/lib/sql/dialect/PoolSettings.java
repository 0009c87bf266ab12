package dev.bt.internal.lib.sql.dialect;

import java.time.ZoneId;

/**
 * The sizes and time limits of pools. A time of 0 is no limit.
 *
 * @param poolLimit how many databases have a pool at once
 * @param connectSetting the name under which users set {@code connectMillis}
 * @param limitsWaiting whether {@code connectMillis} also bounds the wait for a connection that another script is using
 * @param scriptZone the zone in which scripts read and show times
 */
public record PoolSettings(
        boolean isPooled,
        int poolLimit,
        int minConnections,
        int maxConnections,
        int idleMillis,
        int connectMillis,
        String connectSetting,
        boolean limitsWaiting,
        int queryMillis,
        int slowMillis,
        ZoneId scriptZone) {
    /** The connect timeout, or {@code Long.MAX_VALUE} if there is none. */
    public long connectLimitMillis() {
        return connectMillis == 0 ? Long.MAX_VALUE : connectMillis;
    }

    /** How long a script may wait for a free connection, apart from its own limits. */
    public long waitLimitMillis() {
        return limitsWaiting ? connectLimitMillis() : Long.MAX_VALUE;
    }
}
