package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Exit;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.pool.UncommittedWrites;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One run's use of one database. A statement borrows a connection for its own length. But one that leaves state there,
 * such as {@code SET} or {@code LOCK TABLES}, keeps it until the run ends: the run's later statements outside
 * transactions need that state, and no other run may see it.
 */
public final class RunConnections extends SqlRunner implements AutoCloseable {
    private record ByDatabase(Map<Database, RunConnections> all) {}

    /** Innermost last. */
    final List<OpenTransaction> transactions = new ArrayList<>(0);

    private @Nullable BorrowedConnection kept;
    private UncommittedWrites writes;
    private boolean hasFailedTransaction;
    private long lastInsertId;
    private boolean isKeptIdStale;

    private RunConnections(Run run, Database database) {
        super(run, database);
        writes = new UncommittedWrites(run, true, this::close);
        run.resources().hold(this);
    }

    static RunConnections of(Run run, Database database) {
        return run.resources()
                .local(ByDatabase.class, ignored -> new ByDatabase(new HashMap<>()))
                .all()
                .computeIfAbsent(database, first -> new RunConnections(run, database));
    }

    public OpenTransaction begin() {
        return OpenTransaction.begin(this, false);
    }

    /** Commits after the work, unless that has ended the transaction itself or does not return. */
    public Object inTransaction(Function<OpenTransaction, Object> work) {
        OpenTransaction open = OpenTransaction.begin(this, true);
        try {
            Object result = work.apply(open);
            open.commitUnlessEnded();
            return result;
        } catch (Exit exit) {
            open.close();
            throw exit;
        } finally {
            open.giveUp();
        }
    }

    /** Does work on a pooled connection that has neither a transaction nor any state of the run's. */
    public <T> T onAnotherConnection(BorrowedConnection.Work<T> work) {
        return call(call -> onNewConnection(call, null, work));
    }

    /** A write would otherwise wait for the script's own transaction until its time is up. */
    public void requireNoOtherWriter() {
        if (!transactions.isEmpty() && dialect().hasOneWriter()) {
            throw new Fault(dialect().name() + " has one writer at a time, and this script has a transaction open;"
                    + " write through that transaction, as in tx.exec(...)");
        }
    }

    /** Reads what the driver tells of the database. */
    public <T> T describe(Description<T> description) {
        return onAnotherConnection(
                borrowed -> description.of(borrowed.connection().getMetaData()));
    }

    /** See {@link #describe}. */
    public interface Description<T> {
        T of(DatabaseMetaData metadata) throws SQLException;
    }

    @Override
    <T> T perform(SqlText sql, BorrowedConnection.Work<T> work) {
        return super.perform(sql, borrowed -> {
            T result = work.on(borrowed);
            if (kept == null && borrowed.dialect().leavesValueToRead(sql)) {
                kept = borrowed.keep();
                borrowed.reportTo(writes);
            }
            return result;
        });
    }

    @Override
    boolean canSpread(SqlText sql) {
        return !sql.keepsConnection() && kept == null && !hasFailedTransaction;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    boolean holds(BorrowedConnection borrowed) {
        return borrowed == kept;
    }

    @Override
    <T> T onConnection(Call call, SqlText sql, BorrowedConnection.Work<T> work) {
        if (sql.effect() == SqlText.Effect.WRITES || sql.effect() == SqlText.Effect.CALLS) {
            requireNoOtherWriter();
        }
        if (hasFailedTransaction) {
            // Going on would commit the later statements without the earlier ones.
            if (sql.effect() != SqlText.Effect.ROLLS_BACK && sql.effect() != SqlText.Effect.BEGINS) {
                throw SqlFailures.ofFailedTransaction(database.face());
            }
            hasFailedTransaction = false;
        }
        if (kept != null) {
            return onKept(kept, call, sql, work);
        }
        return onNewConnection(call, sql, borrowed -> {
            if (!sql.keepsConnection()) {
                return work.on(borrowed);
            }
            borrowed.reportTo(writes);
            T result = work.on(borrowed);
            kept = borrowed.keep();
            return result;
        });
    }

    private <T> T onKept(BorrowedConnection own, Call call, SqlText sql, BorrowedConnection.Work<T> work) {
        try {
            return own.use(call, sql, borrowed -> {
                if (isKeptIdStale) {
                    borrowed.dialect().setLastInsertId(lastInsertId);
                    isKeptIdStale = false;
                }
                return work.on(borrowed);
            });
        } finally {
            if (own.takeRollback() || own.isLost()) {
                hasFailedTransaction = writes.isInTransaction();
                writes.forget();
            }
            if (own.isLost()) {
                close();
            }
        }
    }

    /**
     * Works on a borrowed connection, which goes back unless the work {@linkplain BorrowedConnection#keep keeps} it. A pool trusts
     * a connection that was used a moment ago, so work that changes nothing gets a second one if the first is dead.
     *
     * @param sql null for the start of a transaction
     */
    <T> T onNewConnection(Call call, @Nullable SqlText sql, BorrowedConnection.Work<T> work) {
        for (boolean mayRepeat = sql == null || sql.onlyReads(); ; mayRepeat = false) {
            BorrowedConnection borrowed = database.service().borrow(database, true, call);
            try {
                return borrowed.use(call, sql, started -> {
                    started.start(sql, lastInsertId);
                    return work.on(started);
                });
            } catch (Thrown failure) {
                // A SELECT that calls a stored function may have written.
                if (!mayRepeat || !borrowed.isLost() || !borrowed.isTraceless()) {
                    throw failure;
                }
                call.check();
            } finally {
                if (!borrowed.isKept() || borrowed.isLost()) {
                    borrowed.close();
                }
            }
        }
    }

    @Override
    void remember(Changes changes) {
        if (changes.numericId() != 0) {
            lastInsertId = changes.numericId();
        }
    }

    void rememberFromTransaction(Changes changes) {
        remember(changes);
        isKeptIdStale |= kept != null && changes.numericId() != 0;
    }

    /** Gives back the connection that the run has kept. */
    @Override
    public void close() {
        BorrowedConnection own = kept;
        kept = null;
        if (own != null) {
            writes.lose();
            writes = new UncommittedWrites(run, true, this::close);
            own.close();
        }
    }
}
