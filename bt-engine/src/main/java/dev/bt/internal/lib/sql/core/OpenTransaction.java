package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A transaction and the connection that it holds. Closing it rolls back whatever is still open. */
public final class OpenTransaction implements AutoCloseable {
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

    private final Run run;
    private final Database database;
    private final RunConnections connections;
    private final BorrowedConnection borrowed;
    private final UncommittedWrites writes;
    private Status status = Status.ACTIVE;

    private OpenTransaction(RunConnections connections, BorrowedConnection borrowed, boolean belongsToCall) {
        this.run = connections.run();
        this.database = connections.database();
        this.connections = connections;
        this.borrowed = borrowed;
        writes = new UncommittedWrites(run, false, belongsToCall ? null : this::close);
        borrowed.reportTo(writes);
    }

    /** @param belongsToCall whether the caller is sure to end it */
    static OpenTransaction begin(RunConnections connections, boolean belongsToCall) {
        Run run = connections.run();
        TransactionCounters counters = connections.database().service().transactions();
        BorrowedConnection borrowed;
        try {
            borrowed = connections
                    .database()
                    .call(run, call -> connections.onNewConnection(call, null, BorrowedConnection::begin));
        } catch (RuntimeException e) {
            counters.failedToBegin();
            throw e;
        }
        OpenTransaction open = new OpenTransaction(connections, borrowed, belongsToCall);
        counters.began();
        run.resources().hold(open);
        return open;
    }

    public Status status() {
        return status;
    }

    /** Runs the statement, and gives its first rows. */
    public BtArray rows(SqlQuery query, int most) {
        BoundStatement bound = query.bound(database.dialect());
        return perform(bound.sql(), used -> used.rows(bound, most));
    }

    /** Runs the statement, and reports what has changed. */
    public BtObject exec(SqlQuery query) {
        BoundStatement bound = query.bound(database.dialect());
        Changes changes = perform(bound.sql(), used -> used.change(bound));
        connections.rememberFromTransaction(changes);
        return changes.report(1, 1, Batching.NONE);
    }

    private <T> T perform(@Nullable SqlText sql, BorrowedConnection.Work<T> work) {
        if (status == Status.FAILED) {
            throw SqlFailures.ofFailedTransaction(database);
        }
        if (status != Status.ACTIVE) {
            throw new Fault("the transaction is over; its status is " + status.word());
        }
        try {
            return database.call(run, call -> borrowed.use(call, sql, work));
        } finally {
            // Going on would commit the later statements without the earlier ones.
            if (!borrowed.isInTransaction()) {
                finish(Status.FAILED);
            }
        }
    }

    public void end(Status outcome) {
        try {
            perform(null, used -> used.end(outcome == Status.COMMITTED));
        } catch (Thrown failure) {
            finish(Status.FAILED);
            throw failure;
        }
        borrowed.ended();
        finish(outcome);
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
