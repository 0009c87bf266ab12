package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.core.BoundStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A connection of the container's pool. Its driver may come from another class loader, so only JDBC is used. */
final class ContainerConnection extends MysqlConnection {
    private static final int RETRY_MILLIS = 50;

    private volatile @Nullable Statement running;

    ContainerConnection(Connection connection, StoredCode storedCode) {
        super(connection, storedCode);
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, boolean wantsKeys) throws SQLException {
        // The pool or its driver may cache statements by their text, and must not mix types.
        String types = BoundTypes.of(bound.parameters());
        String sql = types.isEmpty() ? bound.text() : "/* " + types + " */ " + bound.text();
        PreparedStatement statement = wantsKeys
                ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                : connection.prepareStatement(sql);
        running = statement;
        return statement;
    }

    @Override
    void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        statement.setPoolable(false);
        running = null;
        statement.close();
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        return MysqlColumn.of(metadata, position, true);
    }

    /** A cancel that comes before its statement has started is lost, so it is repeated. */
    @Override
    public void stop(BooleanSupplier isClosed) throws SQLException, InterruptedException {
        while (!isClosed.getAsBoolean()) {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    @Override
    public boolean reset() {
        return false;
    }
}
