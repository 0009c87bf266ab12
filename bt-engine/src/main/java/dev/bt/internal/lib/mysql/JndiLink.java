package dev.bt.internal.lib.mysql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection of the container's pool. Its driver may come from another class loader, so only JDBC is used. */
final class JndiLink extends Link {
    private static final int RETRY_MILLIS = 50;

    private volatile @Nullable Statement running;

    JndiLink(Connection connection, StoredCode storedCode) {
        super(connection, storedCode);
    }

    @Override
    PreparedStatement prepare(Command command, boolean wantsKeys) throws SQLException {
        // The pool or its driver may cache statements by their text, and must not mix types.
        String types = BoundTypes.of(command.parameters());
        String sql = types.isEmpty() ? command.text() : "/* " + types + " */ " + command.text();
        PreparedStatement statement = wantsKeys
                ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                : connection.prepareStatement(sql);
        running = statement;
        return statement;
    }

    @Override
    void recycle(Command command, PreparedStatement statement) throws SQLException {
        statement.setPoolable(false);
        running = null;
        statement.close();
    }

    @Override
    boolean hidesTinyInts() {
        return true;
    }

    /** A cancel that comes before its statement has started is lost, so it is repeated. */
    @Override
    void stopOnServer() throws SQLException, InterruptedException {
        while (!isLost()) {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    @Override
    boolean reset() {
        return false;
    }

    @Override
    void giveBack(boolean isReusable) throws SQLException {
        try (connection) {
            if (!isReusable) {
                // Some pools learn that a connection is dead only from a call that fails.
                connection.rollback();
            }
        }
    }
}
