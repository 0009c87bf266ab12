package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A borrowed connection. It goes back clean and alive, or not at all. */
final class BorrowedConnection implements AutoCloseable {
    interface Work<T> {
        T on(BorrowedConnection borrowed) throws SQLException;
    }

    enum State {
        REUSABLE,
        DISCARDED,
        /** Lost through no act of ours. */
        DROPPED
    }

    interface Lender {
        void takeBack(State state) throws SQLException;
    }

    private interface Reading<T> {
        T from(PreparedStatement statement, boolean hasRows) throws SQLException;
    }

    /** How long a server has to stop a statement or to tidy a connection, before the socket is closed on it. */
    private static final int GRACE_MILLIS = 1000;

    private final Connection connection;
    private final DialectConnection dialect;
    private final Lender lender;
    private Runnable afterClose = () -> {};
    private volatile boolean isLost;
    private boolean wasDropped;
    private boolean isKept;
    private boolean isClosed;
    private boolean isInTransaction;
    private boolean hasNothingOpen;
    private @Nullable UncommittedWrites writes;
    private SqlText.Trace trace = SqlText.Trace.NONE;

    BorrowedConnection(Connection connection, DialectConnection dialect, Lender lender) {
        this.connection = connection;
        this.dialect = dialect;
        this.lender = lender;
    }

    void afterClose(Runnable action) {
        afterClose = action;
    }

    /** See {@link DialectConnection#start}. */
    void start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        trace = dialect.start(first, lastInsertId);
    }

    /** Reports each later statement that succeeds. */
    void reportTo(UncommittedWrites listener) {
        writes = listener;
    }

    DialectConnection dialect() {
        return dialect;
    }

    /** Does the work within the call's time, and has the server stop it if that runs out. */
    <T> T use(Call call, @Nullable SqlText sql, Work<T> work) {
        call.check();
        Platform platform = call.run().platform();
        Cutoff cutoff = call.cutoff(
                () -> platform.newThread("bt-sql-cut", () -> cut(platform)).start());
        T result;
        try (cutoff) {
            result = attempt(work);
        } catch (SQLException e) {
            wasDropped = !cutoff.hasCut() && (SqlFailures.breaksConnection(e) || isShut());
            if (wasDropped) {
                isLost = true;
            }
            call.check();
            throw SqlFailures.ofStatement(e, sql, call);
        } catch (RuntimeException e) {
            // The driver fails in odd ways when its socket is closed under it.
            call.check();
            throw e;
        } finally {
            if (cutoff.hasCut()) {
                isLost = true;
            }
        }
        // A statement that was stopped may still give rows, as SLEEP does.
        if (isLost) {
            call.check();
        }
        return result;
    }

    private <T> T attempt(Work<T> work) throws SQLException {
        boolean hasSucceeded = false;
        try {
            T result = work.on(this);
            hasSucceeded = true;
            return result;
        } finally {
            if (!hasSucceeded && !isLost && (isInTransaction || (writes != null && writes.isInTransaction()))) {
                askAboutTransaction();
            }
        }
    }

    /** Which failures roll a transaction back depends on the server's settings, so no list of codes can tell. */
    private void askAboutTransaction() {
        try {
            hasNothingOpen = !dialect.isInTransaction();
        } catch (SQLException e) {
            abort();
        }
    }

    /** Tells, once, whether the latest failure has ended a transaction that the script opened with a statement. */
    boolean takeRollback() {
        boolean wasRolledBack = hasNothingOpen;
        hasNothingOpen = false;
        return wasRolledBack;
    }

    /** Closing the socket alone would leave the statement running, and a waiting UPDATE would commit later. */
    private void cut(Platform platform) {
        Thread stopper = platform.newThread("bt-sql-stop", () -> {
            try {
                dialect.stop(this::isLost);
            } catch (SQLException | InterruptedException e) {
                ScriptRuntime.log().log(Level.WARNING, "A database statement could not be stopped on the server: " + e);
            }
        });
        stopper.start();
        try {
            stopper.join(GRACE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        abort();
    }

    private void abort() {
        isLost = true;
        try {
            connection.abort(Runnable::run);
        } catch (SQLException | RuntimeException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A database connection was already closed", e);
        }
    }

    private boolean isShut() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    BtArray rows(BoundStatement bound, int most) throws SQLException {
        return execute(bound, false, (statement, hasRows) -> ResultRows.read(statement, hasRows, most, dialect));
    }

    Changes change(BoundStatement bound) throws SQLException {
        return execute(bound, true, (statement, hasRows) -> Changes.read(statement, hasRows, dialect));
    }

    private <T> T execute(BoundStatement bound, boolean wantsKeys, Reading<T> reading) throws SQLException {
        trace = trace.with(dialect.traceOf(bound.sql()));
        PreparedStatement statement = dialect.prepare(bound, wantsKeys);
        T result;
        try {
            dialect.bind(bound, statement);
            boolean hasRows = statement.execute();
            if (writes != null) {
                writes.ran(bound.sql(), !hasRows && statement.getUpdateCount() == 0);
            }
            result = reading.from(statement, hasRows);
        } catch (SQLException e) {
            try {
                dialect.release(bound, statement, true);
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw e;
        } catch (Fault | OutOfMemoryError e) {
            // Closing the statement would read all the rows that are left.
            abort();
            throw e;
        }
        dialect.release(bound, statement, false);
        return result;
    }

    BorrowedConnection begin() throws SQLException {
        connection.setAutoCommit(false);
        isInTransaction = true;
        dialect.begin();
        return keep();
    }

    BorrowedConnection end(boolean commits) throws SQLException {
        if (commits) {
            connection.commit();
        } else {
            connection.rollback();
        }
        return this;
    }

    /** Records that {@link #end} has succeeded. */
    void ended() {
        hasNothingOpen = true;
    }

    boolean isInTransaction() {
        return isInTransaction && !hasNothingOpen && !isLost;
    }

    /** Makes closing the caller's job. */
    BorrowedConnection keep() {
        isKept = true;
        return this;
    }

    boolean isKept() {
        return isKept;
    }

    boolean isLost() {
        return isLost;
    }

    /** Whether none of its statements can have run stored code, or left anything behind. */
    boolean isTraceless() {
        return trace == SqlText.Trace.NONE;
    }

    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try {
            boolean isReusable = !isLost && tidy();
            if (!isReusable) {
                abort();
            }
            lender.takeBack(isReusable ? State.REUSABLE : wasDropped ? State.DROPPED : State.DISCARDED);
        } catch (SQLException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A database connection did not close cleanly", e);
        } finally {
            afterClose.run();
        }
    }

    /** Tells whether the connection is now fit for another script. */
    private boolean tidy() {
        if (!isInTransaction && trace == SqlText.Trace.NONE) {
            return true;
        }
        try {
            // The run's deadline may have passed already, so this has a limit of its own.
            int usualTimeout = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, GRACE_MILLIS);
            if (isInTransaction) {
                if (!hasNothingOpen) {
                    connection.rollback();
                }
                connection.setAutoCommit(true);
            }
            boolean isClean = trace == SqlText.Trace.NONE || (trace == SqlText.Trace.RESETTABLE && dialect.reset());
            connection.setNetworkTimeout(Runnable::run, usualTimeout);
            return isClean;
        } catch (SQLException e) {
            return false;
        }
    }
}
