package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import java.sql.Connection;
import java.sql.SQLException;

/** A new connection for each use. */
public final class DirectSource implements ConnectionSource {
    private final Connector connector;
    private final PoolSettings settings;

    public DirectSource(Connector connector, PoolSettings settings) {
        this.connector = connector;
        this.settings = settings;
    }

    @Override
    public BorrowedConnection borrow(Call call, SqlFace face) throws SQLException {
        Connection connection = connector.open(Math.min(call.remainingMillis(), settings.connectLimitMillis()));
        return new BorrowedConnection(
                connection, connector.unpooled().of(connection), face, false, state -> connection.close());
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
