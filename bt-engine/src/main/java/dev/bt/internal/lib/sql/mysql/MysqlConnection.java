package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.core.BoundStatement;
import dev.bt.internal.lib.sql.core.BoundValues;
import dev.bt.internal.lib.sql.core.DialectConnection;
import dev.bt.internal.lib.sql.core.SqlText;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What BT's own connections and a container's have in common. */
abstract class MysqlConnection implements DialectConnection {
    private static final int LOCK_TIMEOUT = 1205;

    final Connection connection;
    private final @Nullable StoredCode storedCode;

    /** @param storedCode null if nobody will use the connection afterwards */
    MysqlConnection(Connection connection, @Nullable StoredCode storedCode) {
        this.connection = connection;
        this.storedCode = storedCode;
    }

    /** Keeps the statement for later, or closes it. */
    abstract void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException;

    @Override
    public SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        boolean isClean = storedCode == null || !storedCode.refresh(connection) || reset();
        if (first != null && MysqlText.of(first).readsLastInsertId()) {
            // The connection remembers the last insert of whoever used it before.
            execute("DO LAST_INSERT_ID(" + Long.toUnsignedString(lastInsertId) + ")");
        }
        return isClean ? SqlText.Trace.NONE : SqlText.Trace.RESETTABLE;
    }

    final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public final SqlText.Trace traceOf(SqlText sql) {
        MysqlText text = MysqlText.of(sql);
        boolean mayRunCode = storedCode != null && storedCode.mayRunIn(text);
        return mayRunCode ? text.trace().with(SqlText.Trace.RESETTABLE) : text.trace();
    }

    @Override
    public final void bind(BoundStatement bound, PreparedStatement statement) throws SQLException {
        for (int i = 0; i < bound.parameters().size(); i++) {
            BoundValues.set(statement, i + 1, bound.parameters().get(i));
        }
    }

    @Override
    public final void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed)
            throws SQLException {
        if (storedCode != null && MysqlText.of(bound.sql()).changesStoredCode()) {
            storedCode.expire();
        }
        recycle(bound, statement, hasFailed);
    }

    /** A deadlock does. A lock timeout has the same state but ends one statement. */
    @Override
    public final boolean hasEndedTransaction(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "").startsWith("40")
                && failure.getErrorCode() != LOCK_TIMEOUT;
    }
}
