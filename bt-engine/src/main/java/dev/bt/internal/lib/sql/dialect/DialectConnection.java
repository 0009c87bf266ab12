package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.lib.sql.text.SqlText;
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

    /** What a statement is prepared for. */
    enum Purpose {
        ROWS,
        CHANGES,
        /** Its rows are read a few at a time. */
        STREAM
    }

    record Capacity(int placeholders, long bytes) {}

    interface Step<T> {
        T take() throws SQLException;
    }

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

    PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException;

    /** Binds the values and runs the statement, and tells whether it gives rows. */
    boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException;

    /** The id that a statement without rows has just made, or null. */
    @Nullable
    Object generatedId(BoundStatement bound, PreparedStatement statement) throws SQLException;

    /** The insert of one row as a query for its id, or null if {@link #generatedId} will tell that. */
    default @Nullable BoundStatement returningId(BoundStatement insert) throws SQLException {
        return null;
    }

    /** Gives one statement of Java code what {@link #execute} gives a script's, such as the wait for a lock. */
    default <T> T guarded(Step<T> statement) throws SQLException {
        return statement.take();
    }

    /** Whether a result can be left half read, for good or while other statements run. */
    boolean canLeaveRows();

    /** Null if none of the reasons fits. */
    @Nullable
    FailureReason reasonOf(SQLException failure);

    /** What a script sees as the {@code code} of a failure, or null. */
    default @Nullable Object codeOf(SQLException failure) {
        return failure.getErrorCode() == 0 ? null : Long.valueOf(failure.getErrorCode());
    }

    default String labelOf(ResultSetMetaData metadata, int position) throws SQLException {
        return metadata.getColumnLabel(position);
    }

    /** Takes back a statement whose results have been read, or that has failed. */
    void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException;

    ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException;

    /** The alias of a column's table, or else its name; empty for an expression. */
    String tableOf(ResultSetMetaData metadata, int position) throws SQLException;

    /** The most that one statement can carry. It is known after {@link #start}. */
    Capacity capacity();

    /** Tells the connection of an id that its script has made on another one. */
    void setLastInsertId(long id) throws SQLException;

    void begin() throws SQLException;

    void end(boolean commits) throws SQLException;

    /** Has each statement commit by itself again, once a transaction has ended. */
    void resumeAutoCommit() throws SQLException;

    /** Comes on the borrower's thread before the connection is given up, for drivers that ignore an abort. */
    default void discard() {}

    /** Asks the server whether the transaction has outlived a failed statement. */
    boolean isInTransaction() throws SQLException;

    /** Stops what the connection is doing, from another thread. It may block until {@code isClosed} holds. */
    void stop(BooleanSupplier isClosed) throws SQLException, InterruptedException;

    /** Clears the session's variables, locks and temporary tables, and tells whether it could. */
    boolean reset() throws SQLException;
}
