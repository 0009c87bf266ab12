package dev.bt.internal.lib.mysql;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.Thrown;
import java.sql.SQLException;

/** Where the connections to one database come from. */
interface Source extends AutoCloseable {
    /** Waits no longer than the call and the connect timeout allow. */
    Link borrow(Call call) throws SQLException;

    default int connections() {
        return 0;
    }

    default int idleConnections() {
        return 0;
    }

    @Override
    default void close() {}

    /** The connect timeout, or {@code Long.MAX_VALUE} if there is none. */
    static long patienceMillis(Call call) {
        int millis = call.run().settings().number(MysqlSettings.MYSQL_CONNECT_TIMEOUT_MS);
        return millis == 0 ? Long.MAX_VALUE : millis;
    }

    static Thrown outOfPatience(Call call) {
        return call.failure(
                "no database connection became available within " + patienceMillis(call)
                        + " milliseconds (BT_MYSQL_CONNECT_TIMEOUT_MS)",
                null);
    }
}
