package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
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
    private final MysqlConnector connector;
    private final StatementCache cache;

    OwnConnection(
            Connection connection, MysqlConnector connector, StatementCache cache, @Nullable StoredCode storedCode) {
        super(connection, storedCode);
        this.connector = connector;
        this.cache = cache;
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, boolean wantsKeys) throws SQLException {
        PreparedStatement statement = cache.find(bound);
        if (statement == null) {
            // Where the server cannot prepare a statement, the driver's usual way would write the values into its text.
            statement = bound.parameters().isEmpty()
                    ? connection.prepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS)
                    : ((JdbcConnection) connection)
                            .serverPrepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS);
            // Rows then arrive one by one: no second copy of a result is held, and the limits stop a huge one early.
            statement.setFetchSize(Integer.MIN_VALUE);
        }
        return statement;
    }

    @Override
    void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        boolean isReusable = !hasFailed && BoundTypes.areCertain(BoundTypes.of(bound.parameters()), statement);
        cache.release(bound, statement, isReusable);
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        return MysqlColumn.of(metadata, position, false);
    }

    /** The connector has the driver give aliases. */
    @Override
    public String tableOf(ResultSetMetaData metadata, int position) throws SQLException {
        return metadata.getTableName(position);
    }

    @Override
    ServerFacts setUp() throws SQLException {
        return ServerFacts.of(connection);
    }

    @Override
    boolean tellsParameterTypes() {
        return true;
    }

    @Override
    public void stop(BooleanSupplier isClosed) throws SQLException {
        kill(connector::open);
    }

    @Override
    public boolean reset() throws SQLException {
        cache.clear();
        ((JdbcConnection) connection).resetServerState();
        connector.configure(connection);
        return true;
    }
}
