package dev.bt.internal.lib.sql.core;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A dialect's part of one JDBC connection. In BT's own pool it lives as long as the connection. */
public interface DialectConnection {
    /** Serves the connections of one source, and holds what they share. */
    interface Factory {
        DialectConnection of(Connection connection) throws SQLException;
    }

    record Capacity(int placeholders, long bytes) {}

    /** Turns the values of one column into script values. */
    interface ColumnReader {
        Object read(ResultSet row, int position) throws SQLException;
    }

    /**
     * Comes before a borrower's first statement, and tells what the connection holds that is not the borrower's.
     *
     * @param first null for the start of a transaction
     * @param lastInsertId that of the borrowing script
     */
    SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException;

    /** What the statement may leave behind here, which can be more than its text shows. */
    SqlText.Trace traceOf(SqlText sql);

    /** Whether the script may next ask this connection for a value that the statement made, as a sequence's last. */
    boolean leavesValueToRead(SqlText sql);

    PreparedStatement prepare(BoundStatement bound, boolean wantsKeys) throws SQLException;

    void bind(BoundStatement bound, PreparedStatement statement) throws SQLException;

    /** Takes back a statement whose results have been read, or that has failed. */
    void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException;

    ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException;

    /** The alias of a column's table, or else its name; empty for an expression. */
    String tableOf(ResultSetMetaData metadata, int position) throws SQLException;

    /** The most that one statement can carry. It is known after {@link #start}. */
    Capacity capacity();

    /** Tells the connection of an id that its script has made on another one. */
    void setLastInsertId(long id) throws SQLException;

    /** Opens a transaction. Auto-commit is already off. */
    void begin() throws SQLException;

    /** Asks the server whether the transaction has outlived a failed statement. */
    boolean isInTransaction() throws SQLException;

    /** Stops what the connection is doing, from another thread. It may block until {@code isClosed} holds. */
    void stop(BooleanSupplier isClosed) throws SQLException, InterruptedException;

    /** Clears the session's variables, locks and temporary tables, and tells whether it could. */
    boolean reset() throws SQLException;
}
