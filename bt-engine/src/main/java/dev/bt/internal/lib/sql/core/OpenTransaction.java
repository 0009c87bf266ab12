package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.pool.UncommittedWrites;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A transaction and the connection that it holds. Closing it rolls back whatever is still open. */
public final class OpenTransaction extends SqlRunner implements AutoCloseable {
    public enum Status {
        ACTIVE,
        COMMITTED,
        ROLLED_BACK,
        CLOSED,
        FAILED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final RunConnections connections;
    private final BorrowedConnection borrowed;
    private final UncommittedWrites writes;
    private Status status = Status.ACTIVE;
    private @Nullable Runnable afterCommit;

    private OpenTransaction(RunConnections connections, BorrowedConnection borrowed, boolean belongsToCall) {
        super(connections.run, connections.database);
        this.connections = connections;
        this.borrowed = borrowed;
        writes = new UncommittedWrites(run, false, belongsToCall ? null : this::close);
        borrowed.reportTo(writes);
    }

    /** @param belongsToCall whether the caller is sure to end it */
    static OpenTransaction begin(RunConnections connections, boolean belongsToCall) {
        Run run = connections.run;
        connections.requireNoOtherWriter();
        TransactionCounters counters = connections.database.service().transactions();
        BorrowedConnection borrowed;
        try {
            borrowed = connections.call(call -> connections.onNewConnection(call, null, BorrowedConnection::begin));
        } catch (RuntimeException e) {
            counters.failedToBegin();
            throw e;
        }
        OpenTransaction open = new OpenTransaction(connections, borrowed, belongsToCall);
        counters.began();
        connections.transactions.add(open);
        run.resources().hold(open);
        return open;
    }

    public Status status() {
        return status;
    }

    @Override
    <T> T onConnection(Call call, SqlText sql, BorrowedConnection.Work<T> work) {
        return use(call, sql, work);
    }

    @Override
    void remember(Changes changes) {
        connections.rememberFromTransaction(changes);
    }

    private <T> T use(Call call, @Nullable SqlText sql, BorrowedConnection.Work<T> work) {
        if (status == Status.FAILED) {
            throw SqlFailures.ofFailedTransaction(database.face());
        }
        if (status != Status.ACTIVE) {
            throw new Fault("the transaction is over; its status is " + status.word());
        }
        try {
            return borrowed.use(call, sql, work);
        } finally {
            // Going on would commit the later statements without the earlier ones.
            if (!borrowed.isInTransaction()) {
                finish(Status.FAILED);
            }
        }
    }

    public void end(Status outcome) {
        try {
            call(call -> use(call, null, used -> used.end(outcome == Status.COMMITTED)));
        } catch (Thrown failure) {
            finish(Status.FAILED);
            throw failure;
        }
        borrowed.ended();
        finish(outcome);
        if (outcome == Status.COMMITTED && afterCommit != null) {
            afterCommit.run();
        }
    }

    /** Sets the one action that follows a commit. */
    public void afterCommit(Runnable action) {
        afterCommit = action;
    }

    void commitUnlessEnded() {
        if (status == Status.ACTIVE || status == Status.FAILED) {
            end(Status.COMMITTED);
        }
    }

    private void finish(Status outcome) {
        if (status == Status.ACTIVE) {
            status = outcome;
            writes.forget();
            connections.transactions.remove(this);
            run.resources().release(this);
            borrowed.close();
            database.service().transactions().ended(outcome);
        }
    }

    /** Rolls back for a failure, which itself tells the script. */
    void giveUp() {
        finish(Status.ROLLED_BACK);
    }

    @Override
    public void close() {
        writes.lose();
        finish(Status.ROLLED_BACK);
    }
}
