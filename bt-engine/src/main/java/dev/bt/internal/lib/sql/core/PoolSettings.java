package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.Thrown;

/**
 * The sizes and time limits of pools. A time of 0 is no limit.
 *
 * @param poolLimit how many databases have a pool at once
 * @param connectSetting the name under which users set {@code connectMillis}
 */
public record PoolSettings(
        boolean isPooled,
        int poolLimit,
        int minConnections,
        int maxConnections,
        int idleMillis,
        int connectMillis,
        String connectSetting,
        int queryMillis,
        int slowMillis) {
    /** The connect timeout, or {@code Long.MAX_VALUE} if there is none. */
    public long connectLimitMillis() {
        return connectMillis == 0 ? Long.MAX_VALUE : connectMillis;
    }

    Thrown connectTimedOut(Call call, String place) {
        return call.failure(
                "no connection to the database at " + place + " became available within " + connectMillis
                        + " milliseconds (" + connectSetting + ")",
                null);
    }
}
