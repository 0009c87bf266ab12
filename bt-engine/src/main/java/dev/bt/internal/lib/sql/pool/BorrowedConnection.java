package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Nil;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A borrowed connection. It goes back clean and alive, or not at all. */
public final class BorrowedConnection implements AutoCloseable {
    public interface Work<T> {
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

    /** How long a server has to stop a statement or to tidy a connection, before the socket is closed on it. */
    private static final int GRACE_MILLIS = 1000;

    private final Connection connection;
    private final DialectConnection dialect;
    private final SqlFace face;

    /** Whether the database is known to be on this machine. */
    private final boolean isLocal;

    private final Lender lender;
    private final List<RowStream> streams = new ArrayList<>(0);
    private Runnable afterClose = () -> {};
    private volatile boolean isLost;
    private boolean wasDropped;
    private boolean isKept;
    private boolean isClosed;
    private boolean isInTransaction;
    private boolean hasNothingOpen;
    private @Nullable UncommittedWrites writes;
    private SqlText.Trace trace = SqlText.Trace.NONE;

    BorrowedConnection(Connection connection, DialectConnection dialect, SqlFace face, boolean isLocal, Lender lender) {
        this.isLocal = isLocal;
        this.face = face;
        this.connection = connection;
        this.dialect = dialect;
        this.lender = lender;
    }

    public void afterClose(Runnable action) {
        afterClose = action;
    }

    /** See {@link DialectConnection#start}. */
    public void start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        trace = dialect.start(first, lastInsertId);
    }

    /** Reports each later statement that succeeds. */
    public void reportTo(UncommittedWrites listener) {
        writes = listener;
    }

    /** For Java code that has work of its own in the connection's transaction. */
    public Connection connection() {
        return connection;
    }

    public DialectConnection dialect() {
        return dialect;
    }

    /** Does the work within the call's time, and has the server stop it if that runs out. */
    public <T> T use(Call call, @Nullable SqlText sql, Work<T> work) {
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
            throw SqlFailures.ofStatement(e, sql, wasDropped, dialect, face);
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
    public boolean takeRollback() {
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

    public BtArray rows(BoundStatement bound, ResultRows.Extent extent) throws SQLException {
        long start = System.nanoTime();
        try {
            return read(bound, extent);
        } finally {
            if (isLocal && bound.sql().onlyReads()) {
                bound.sql().speed().note(System.nanoTime() - start);
            } else {
                bound.sql().speed().forget();
            }
        }
    }

    private BtArray read(BoundStatement bound, ResultRows.Extent extent) throws SQLException {
        PreparedStatement statement = prepare(bound, DialectConnection.Purpose.ROWS);
        BtArray rows = releasingOnFailure(bound, statement, () -> {
            if (dialect.canLeaveRows() && bound.sql().onlyReads()) {
                // A statement that is reused still has the limit of its last call.
                statement.setMaxRows(extent == ResultRows.Extent.ALL ? 0 : 1);
            }
            return ResultRows.read(statement, execute(bound, statement), extent, dialect, face);
        });
        dialect.release(bound, statement, false);
        return rows;
    }

    public Changes change(BoundStatement bound) throws SQLException {
        PreparedStatement statement = prepare(bound, DialectConnection.Purpose.CHANGES);
        Changes changes = releasingOnFailure(bound, statement, () -> {
            if (execute(bound, statement)) {
                // With RETURNING, a write gives one row for each that it has changed.
                long count = ResultRows.skip(statement);
                return new Changes(bound.sql().effect() == SqlText.Effect.WRITES ? count : 0, null);
            }
            // SQLite would repeat the count of the statement before.
            boolean hasCount = face == SqlFace.MYSQL
                    || bound.sql().effect() == SqlText.Effect.WRITES
                    || bound.sql().verb().equals("CALL");
            return new Changes(
                    hasCount ? Math.max(0, statement.getLargeUpdateCount()) : 0, dialect.generatedId(bound, statement));
        });
        dialect.release(bound, statement, false);
        return changes;
    }

    /** As {@link #change}, for one row whose id is wanted even if it is no serial number. */
    public Changes insert(BoundStatement bound) throws SQLException {
        BoundStatement query = dialect.returningId(bound);
        if (query == null) {
            return change(bound);
        }
        BtArray ids = read(query, ResultRows.Extent.FIRST_VALUE);
        return new Changes(ids.size(), ids.size() == 0 || ids.get(0) instanceof Nil ? null : ids.get(0));
    }

    public RowStream stream(BoundStatement bound) throws SQLException {
        PreparedStatement statement = prepare(bound, DialectConnection.Purpose.STREAM);
        RowStream stream = releasingOnFailure(
                bound,
                statement,
                () -> new RowStream(
                        this, bound, statement, execute(bound, statement) ? statement.getResultSet() : null));
        streams.add(stream);
        return stream.fetch();
    }

    /** Gives work that bypasses the dialect the effects of that statement. */
    public <T> T asStatement(SqlText sql, Work<T> work) throws SQLException {
        settleStreams(!dialect.canLeaveRows());
        trace = trace.with(dialect.traceOf(sql));
        T result = dialect.guarded(() -> work.on(this));
        if (writes != null) {
            writes.ran(sql, false);
        }
        return result;
    }

    ResultRows layoutOf(ResultSet results) throws SQLException {
        return new ResultRows(results.getMetaData(), dialect, face);
    }

    private PreparedStatement prepare(BoundStatement bound, DialectConnection.Purpose purpose) throws SQLException {
        settleStreams(!dialect.canLeaveRows());
        trace = trace.with(dialect.traceOf(bound.sql()));
        return dialect.prepare(bound, purpose);
    }

    /** Finishes the streams that nobody reads any more, or all of them. */
    private void settleStreams(boolean all) throws SQLException {
        for (RowStream stream : streams) {
            if (stream.isOpen() && (all || stream.isAbandoned())) {
                stream.fetchAll();
            }
        }
        streams.removeIf(stream -> !stream.isOpen());
    }

    private boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException {
        boolean hasRows = dialect.execute(bound, statement);
        if (writes != null) {
            writes.ran(bound.sql(), !hasRows && statement.getUpdateCount() == 0);
        }
        return hasRows;
    }

    <T> T releasingOnFailure(BoundStatement bound, PreparedStatement statement, DialectConnection.Step<T> step)
            throws SQLException {
        try {
            return step.take();
        } catch (SQLException e) {
            try {
                dialect.release(bound, statement, true);
            } catch (SQLException also) {
                e.addSuppressed(also);
            }
            throw e;
        } catch (RuntimeException | OutOfMemoryError e) {
            // Closing the statement would read all the rows that are left.
            abort();
            throw e;
        }
    }

    public BorrowedConnection begin() throws SQLException {
        // A failure halfway would leave auto-commit off.
        SqlText.Trace before = trace;
        spoil();
        dialect.begin();
        trace = before;
        isInTransaction = true;
        hasNothingOpen = false;
        return keep();
    }

    public BorrowedConnection end(boolean commits) throws SQLException {
        settleStreams(true);
        dialect.end(commits);
        return this;
    }

    /** Ends the transaction, and leaves the connection ready for more statements. */
    public BorrowedConnection endAndResume(boolean commits) throws SQLException {
        if (!hasNothingOpen) {
            end(commits);
        }
        dialect.resumeAutoCommit();
        isInTransaction = false;
        return this;
    }

    /** Keeps every later script from getting this connection. */
    public void spoil() {
        trace = SqlText.Trace.LASTING;
    }

    /** Records that {@link #end} has succeeded. */
    public void ended() {
        hasNothingOpen = true;
    }

    public boolean isInTransaction() {
        return isInTransaction && !hasNothingOpen && !isLost;
    }

    /** Makes closing the caller's job. */
    public BorrowedConnection keep() {
        isKept = true;
        return this;
    }

    public boolean isKept() {
        return isKept;
    }

    public boolean isLost() {
        return isLost;
    }

    /** Whether none of its statements can have run stored code, or left anything behind. */
    public boolean isTraceless() {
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
                dialect.discard();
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
        streams.removeIf(stream -> !stream.isOpen());
        if (!streams.isEmpty()) {
            // Reading the rest could take as long as the whole.
            return false;
        } else if (!isInTransaction && trace == SqlText.Trace.NONE) {
            return true;
        }
        try {
            // The run's deadline may have passed already, so this has a limit of its own.
            int usualTimeout = connection.getNetworkTimeout();
            connection.setNetworkTimeout(Runnable::run, GRACE_MILLIS);
            if (isInTransaction) {
                if (!hasNothingOpen) {
                    dialect.end(false);
                }
                dialect.resumeAutoCommit();
            }
            boolean isClean = trace == SqlText.Trace.NONE || (trace == SqlText.Trace.RESETTABLE && dialect.reset());
            connection.setNetworkTimeout(Runnable::run, usualTimeout);
            return isClean;
        } catch (SQLException | RuntimeException e) {
            return false;
        }
    }
}
