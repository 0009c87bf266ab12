package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.ServerPreparedStatement;
import dev.bt.internal.lib.sql.core.BoundStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connection that {@link MysqlConnector} opened, so that its driver and options are known. */
final class OwnConnection extends MysqlConnection {
    private static final int NO_SUCH_CONNECTION = 1094;

    private final MysqlConnector connector;
    private final StatementCache cache;
    private final long serverId;

    OwnConnection(
            Connection connection, MysqlConnector connector, StatementCache cache, @Nullable StoredCode storedCode) {
        super(connection, storedCode);
        this.connector = connector;
        this.cache = cache;
        serverId = ((JdbcConnection) connection).getId();
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, boolean wantsKeys) throws SQLException {
        PreparedStatement statement = cache.find(bound);
        if (statement == null) {
            statement = connection.prepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS);
            // Rows then arrive one by one: no second copy of a result is held, and the limits stop a huge one early.
            statement.setFetchSize(Integer.MIN_VALUE);
        }
        return statement;
    }

    @Override
    void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        boolean isReusable = !hasFailed
                && (!(statement instanceof ServerPreparedStatement)
                        || BoundTypes.areCertain(BoundTypes.of(bound.parameters()), statement));
        cache.release(bound, statement, isReusable);
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        return MysqlColumn.of(metadata, position, false);
    }

    /** Unlike {@code Statement.cancel}, this works before a statement has started and while its rows arrive. */
    @Override
    public void stop(BooleanSupplier isClosed) throws SQLException {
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
    public boolean reset() throws SQLException {
        cache.clear();
        ((JdbcConnection) connection).resetServerState();
        connector.configure(connection);
        return true;
    }
}
