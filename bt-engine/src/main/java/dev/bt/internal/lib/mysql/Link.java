package dev.bt.internal.lib.mysql;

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
abstract class Link implements AutoCloseable {
    interface Work<T> {
        T on(Link link) throws SQLException;
    }

    private interface Reading<T> {
        T from(PreparedStatement statement, boolean hasRows) throws SQLException;
    }

    /** How long a server has to stop a statement or to tidy a connection, before the socket is closed on it. */
    static final int GRACE_MILLIS = 1000;

    final Connection connection;
    private final @Nullable StoredCode storedCode;
    private Runnable afterClose = () -> {};
    private volatile boolean isLost;
    private boolean wasDropped;
    private boolean isKept;
    private boolean isClosed;
    private boolean isInTransaction;
    private boolean hasNothingOpen;
    private Sql.Trace trace = Sql.Trace.NONE;

    /** @param storedCode null if nobody will use the connection afterwards */
    Link(Connection connection, @Nullable StoredCode storedCode) {
        this.connection = connection;
        this.storedCode = storedCode;
    }

    abstract PreparedStatement prepare(Command command, boolean wantsKeys) throws SQLException;

    /** Takes back a statement that has run without a failure. */
    abstract void recycle(Command command, PreparedStatement statement) throws SQLException;

    /** Whether the driver reports {@code TINYINT(1)} as {@code BIT(1)}. */
    abstract boolean hidesTinyInts();

    /** Stops what the connection is doing, from another thread. It may block. */
    abstract void stopOnServer() throws SQLException, InterruptedException;

    /** Clears the session's variables, locks and temporary tables, and tells whether it could. */
    abstract boolean reset() throws SQLException;

    abstract void giveBack(boolean isReusable) throws SQLException;

    final void afterClose(Runnable action) {
        afterClose = action;
    }

    /** Comes before a borrower's first statement. */
    final void learnStoredCode() throws SQLException {
        if (storedCode != null && storedCode.refresh(connection) && !reset()) {
            trace = Sql.Trace.RESETTABLE;
        }
    }

    /** Does the work within the call's time, and has the server stop it if that runs out. */
    final <T> T use(Call call, @Nullable Sql sql, Work<T> work) {
        call.check();
        Platform platform = call.run().platform();
        Cutoff cutoff = call.cutoff(
                () -> platform.newThread("bt-mysql-cut", () -> cut(platform)).start());
        T result;
        try (cutoff) {
            result = work.on(this);
        } catch (SQLException e) {
            wasDropped = !cutoff.hasCut() && (Failures.breaksConnection(e) || isShut());
            hasNothingOpen |= Failures.endsTransaction(e);
            if (wasDropped) {
                isLost = true;
            }
            call.check();
            throw Failures.ofStatement(e, sql, call);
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

    /** Closing the socket alone would leave the statement running, and a waiting UPDATE would commit later. */
    private void cut(Platform platform) {
        Thread stopper = platform.newThread("bt-mysql-stop", () -> {
            try {
                stopOnServer();
            } catch (SQLException | InterruptedException e) {
                ScriptRuntime.log().log(Level.WARNING, "A MySQL statement could not be stopped on the server: " + e);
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
            ScriptRuntime.log().log(Level.DEBUG, "A MySQL connection was already closed", e);
        }
    }

    private boolean isShut() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    final BtArray rows(Command command, int most) throws SQLException {
        return execute(command, false, (statement, hasRows) -> Rows.read(statement, hasRows, most, hidesTinyInts()));
    }

    final Changes change(Command command) throws SQLException {
        return execute(command, true, Changes::read);
    }

    private <T> T execute(Command command, boolean wantsKeys, Reading<T> reading) throws SQLException {
        Sql sql = command.sql();
        trace = trace.with(sql.trace());
        if (trace == Sql.Trace.NONE && storedCode != null && storedCode.mayRunIn(sql)) {
            trace = Sql.Trace.RESETTABLE;
        }
        PreparedStatement statement = prepare(command, wantsKeys);
        T result;
        try {
            command.bindTo(statement);
            result = reading.from(statement, statement.execute());
        } catch (SQLException e) {
            try (statement) {
                throw e;
            }
        } catch (Fault | OutOfMemoryError e) {
            // Closing the statement would read all the rows that are left.
            abort();
            throw e;
        } finally {
            if (storedCode != null && sql.changesStoredCode()) {
                storedCode.expire();
            }
        }
        recycle(command, statement);
        return result;
    }

    final Link begin() throws SQLException {
        connection.setAutoCommit(false);
        isInTransaction = true;
        return keep();
    }

    final Link end(boolean commits) throws SQLException {
        if (commits) {
            connection.commit();
        } else {
            connection.rollback();
        }
        return this;
    }

    /** Records that {@link #end} has succeeded. */
    final void ended() {
        hasNothingOpen = true;
    }

    final boolean isInTransaction() {
        return isInTransaction && !hasNothingOpen && !isLost;
    }

    /** Makes closing the caller's job. */
    final Link keep() {
        isKept = true;
        return this;
    }

    final boolean isKept() {
        return isKept;
    }

    final boolean isLost() {
        return isLost;
    }

    /** Whether none of its statements can have run stored code, or left anything behind. */
    final boolean isTraceless() {
        return trace == Sql.Trace.NONE;
    }

    /** Whether the connection was lost through no act of ours. */
    final boolean wasDropped() {
        return wasDropped;
    }

    @Override
    public final void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try {
            boolean isReusable = !isLost && tidy();
            if (!isReusable) {
                abort();
            }
            giveBack(isReusable);
        } catch (SQLException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A MySQL connection did not close cleanly", e);
        } finally {
            afterClose.run();
        }
    }

    /** Tells whether the connection is now fit for another script. */
    private boolean tidy() {
        if (!isInTransaction && trace == Sql.Trace.NONE) {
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
            boolean isClean = trace == Sql.Trace.NONE || (trace == Sql.Trace.RESETTABLE && reset());
            connection.setNetworkTimeout(Runnable::run, usualTimeout);
            return isClean;
        } catch (SQLException e) {
            return false;
        }
    }
}
