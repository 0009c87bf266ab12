package dev.bt.internal.lib.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.ServerPreparedStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection that {@link MysqlConnector} opened, so that its driver and options are known. */
abstract class DriverLink extends Link {
    private static final int NO_SUCH_CONNECTION = 1094;

    private final MysqlConnector connector;
    private final StatementCache cache;
    private final long serverId;

    DriverLink(Connection connection, MysqlConnector connector, StatementCache cache, @Nullable StoredCode storedCode) {
        super(connection, storedCode);
        this.connector = connector;
        this.cache = cache;
        serverId = ((JdbcConnection) connection).getId();
    }

    @Override
    final PreparedStatement prepare(Command command, boolean wantsKeys) throws SQLException {
        String sql = command.text();
        PreparedStatement statement = cache.take(new StatementCache.Key(sql, BoundTypes.of(command.parameters())));
        if (statement == null) {
            statement = connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
            // Rows then arrive one by one: no second copy of a result is held, and the limits stop a huge one early.
            statement.setFetchSize(Integer.MIN_VALUE);
        }
        return statement;
    }

    @Override
    final void recycle(Command command, PreparedStatement statement) throws SQLException {
        String types = BoundTypes.of(command.parameters());
        if (statement instanceof ServerPreparedStatement && !BoundTypes.areCertain(types, statement)) {
            statement.close();
        } else {
            cache.put(new StatementCache.Key(command.text(), types), statement);
        }
    }

    @Override
    final boolean hidesTinyInts() {
        return false;
    }

    /** Unlike {@code Statement.cancel}, this works before a statement has started and while its rows arrive. */
    @Override
    final void stopOnServer() throws SQLException {
        try (Connection other = connector.open();
                Statement kill = other.createStatement()) {
            kill.execute("KILL " + serverId);
        } catch (SQLException e) {
            if (e.getErrorCode() != NO_SUCH_CONNECTION) {
                throw e;
            }
        }
    }

    @Override
    final boolean reset() throws SQLException {
        cache.clear();
        ((JdbcConnection) connection).resetServerState();
        connector.configure(connection);
        return true;
    }
}
