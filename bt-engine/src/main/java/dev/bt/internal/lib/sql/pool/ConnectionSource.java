package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.client.Call;
import java.sql.SQLException;

/** Where the connections to one database come from. */
public interface ConnectionSource extends AutoCloseable {
    /** Waits no longer than the call and the connect timeout allow. */
    BorrowedConnection borrow(Call call, SqlFace face) throws SQLException;

    /** Names the server in messages, so it holds no password. */
    String place();

    default int connections() {
        return 0;
    }

    default int idleConnections() {
        return 0;
    }

    @Override
    default void close() {}
}
