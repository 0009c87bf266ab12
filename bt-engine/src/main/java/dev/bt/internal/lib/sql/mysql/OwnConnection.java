package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.ServerPreparedQuery;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.ServerPreparedStatement;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.StatementCache;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connection that {@link MysqlConnector} opened, so that its driver and options are known. */
final class OwnConnection extends MysqlConnection {
    private final MysqlConnector connector;

    /** The driver's own cache would outlive a reset, which ends all statements. */
    private final StatementCache cache;

    /** What the session was last set to, on a server without zone tables. */
    private @Nullable ZoneId offset;

    OwnConnection(
            Connection connection,
            MysqlConnector connector,
            int cacheCapacity,
            @Nullable StoredCode storedCode,
            DeclaredColumns columns) {
        super(connection, storedCode, columns);
        this.connector = connector;
        cache = new StatementCache(cacheCapacity, bound -> BoundTypes.of(bound.parameters()));
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException {
        PreparedStatement statement = cache.find(bound);
        if (statement == null) {
            // Where the server cannot prepare a statement, the driver's usual way would write the values into its text.
            statement = bound.parameters().isEmpty()
                    ? connection.prepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS)
                    : ((JdbcConnection) connection)
                            .serverPrepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS);
            // Rows then arrive one by one: no second copy of a result is held, and the limits stop a huge one early.
            statement.setFetchSize(Integer.MIN_VALUE);
            // The driver would lay today's columns over those of each later result, even after ALTER TABLE.
            if (statement instanceof ServerPreparedStatement prepared) {
                ((ServerPreparedQuery) prepared.getQuery()).setResultFields(null);
            }
        }
        return statement;
    }

    @Override
    void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        boolean isReusable = !hasFailed && BoundTypes.areCertain(BoundTypes.of(bound.parameters()), statement);
        cache.release(bound, statement, isReusable);
    }

    @Override
    MysqlColumn kindOf(ResultSetMetaData metadata, int position) throws SQLException {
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

    /** Without zone tables, the session must follow each change of the clocks. */
    @Override
    SessionZones zones(ServerFacts facts) throws SQLException {
        SessionZones zones = connector.zones(facts);
        if (connector.lacksZoneTables() && !zones.ofTimestamps().equals(offset)) {
            execute("SET " + connector.zoneSetting(zones.ofTimestamps()));
            offset = zones.ofTimestamps();
        }
        return zones;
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
