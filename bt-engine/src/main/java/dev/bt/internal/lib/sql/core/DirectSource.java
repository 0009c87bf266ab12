package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.client.Call;
import java.sql.Connection;
import java.sql.SQLException;

/** A new connection for each use. */
final class DirectSource implements ConnectionSource {
    private final Connector connector;
    private final PoolSettings settings;

    DirectSource(Connector connector, PoolSettings settings) {
        this.connector = connector;
        this.settings = settings;
    }

    @Override
    public BorrowedConnection borrow(Call call) throws SQLException {
        Connection connection = connector.open(Math.min(call.remainingMillis(), settings.connectLimitMillis()));
        return new BorrowedConnection(connection, connector.unpooled().of(connection), state -> connection.close());
    }

    @Override
    public String place() {
        return connector.place();
    }

    @Override
    public void close() {
        connector.close();
    }
}
