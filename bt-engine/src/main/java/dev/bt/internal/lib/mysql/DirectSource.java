package dev.bt.internal.lib.mysql;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import java.sql.Connection;
import java.sql.SQLException;

/** A new connection for each use. */
final class DirectSource implements Source {
    private final MysqlConnector connector;

    DirectSource(MysqlUrl url, Platform platform) {
        connector = new MysqlConnector(url, platform.settings());
    }

    @Override
    public Link borrow(Call call) throws SQLException {
        Connection connection = connector.open(Math.min(call.remainingMillis(), Source.patienceMillis(call)));
        return new DriverLink(connection, connector, new StatementCache(0), null) {
            @Override
            void giveBack(boolean isReusable) throws SQLException {
                connection.close();
            }
        };
    }

    @Override
    public void close() {
        connector.deleteKeyStores();
    }
}
