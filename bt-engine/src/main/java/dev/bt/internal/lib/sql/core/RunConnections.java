package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.Thrown;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run's use of one database. A statement borrows a connection for its own length. But one that leaves state there,
 * such as {@code SET} or {@code LOCK TABLES}, keeps it until the run ends: the run's later statements outside
 * transactions need that state, and no other run may see it.
 */
final class RunConnections implements AutoCloseable {
    private record ByUrl(Map<String, RunConnections> all) {}

    private final Run run;
    private final Database database;
    private @Nullable BorrowedConnection kept;
    private UncommittedWrites writes;
    private boolean hasFailedTransaction;
    private long lastInsertId;
    private boolean isKeptIdStale;

    private RunConnections(Run run, Database database) {
        this.run = run;
        this.database = database;
        writes = new UncommittedWrites(run, true, this::close);
        run.resources().hold(this);
    }

    static RunConnections of(Run run, Database database) {
        return run.resources()
                .local(ByUrl.class, ignored -> new ByUrl(new HashMap<>()))
                .all()
                .computeIfAbsent(database.url(), url -> new RunConnections(run, database));
    }

    Run run() {
        return run;
    }

    Database database() {
        return database;
    }

    <T> T perform(SqlText sql, BorrowedConnection.Work<T> work) {
        return database.call(
                run,
                call -> onConnection(call, sql, borrowed -> {
                    T result = work.on(borrowed);
                    if (kept == null && borrowed.dialect().leavesValueToRead(sql)) {
                        kept = borrowed.keep();
                        borrowed.reportTo(writes);
                    }
                    return result;
                }));
    }

    /** Whether the statement may run on several connections and threads at once. */
    boolean canSpread(SqlText sql) {
        return !sql.keepsConnection() && kept == null && !hasFailedTransaction;
    }

    <T> T onConnection(Call call, SqlText sql, BorrowedConnection.Work<T> work) {
        if (hasFailedTransaction) {
            // Going on would commit the later statements without the earlier ones.
            if (sql.effect() != SqlText.Effect.ROLLS_BACK && sql.effect() != SqlText.Effect.BEGINS) {
                throw SqlFailures.ofFailedTransaction(database);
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
            BorrowedConnection borrowed = database.service().borrow(database, call);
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

    void remember(Changes changes) {
        if (changes.lastInsertId() != 0) {
            lastInsertId = changes.lastInsertId();
        }
    }

    void rememberFromTransaction(Changes changes) {
        remember(changes);
        isKeptIdStale |= kept != null && changes.lastInsertId() != 0;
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
