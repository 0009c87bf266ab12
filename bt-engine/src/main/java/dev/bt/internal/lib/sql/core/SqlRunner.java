package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.pool.ResultRows;
import dev.bt.internal.lib.sql.pool.RowStream;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Project;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs one script's statements on one database. A subclass says on which connection. */
public abstract class SqlRunner {
    final Run run;
    final Database database;

    SqlRunner(Run run, Database database) {
        this.run = run;
        this.database = database;
    }

    public final Dialect dialect() {
        return database.dialect();
    }

    /** Does the work on the connection that suits the statement. */
    abstract <T> T onConnection(Call call, SqlText sql, BorrowedConnection.Work<T> work);

    /** Whether the statement may run on several connections and threads at once. */
    boolean canSpread(SqlText sql) {
        return false;
    }

    /** Whether the connection is given back by other means than the end of a stream. */
    boolean holds(BorrowedConnection borrowed) {
        return true;
    }

    void remember(Changes changes) {}

    /** The limit of one call; 0 is none. */
    long timeoutMillis() {
        return database.service().settings().queryMillis();
    }

    /** Does one call of a script, under the query timeout. */
    final <T> T call(Function<Call, T> work) {
        return call(false, work);
    }

    final <T> T call(boolean isBrief, Function<Call, T> work) {
        Call call = new Call(run, database.face().kind(), timeoutMillis());
        try {
            return call.perform(isBrief, work);
        } catch (Thrown failure) {
            throw SqlFailures.ofCall(failure, database.face());
        } finally {
            database.service().reportIfSlow(call, dialect());
        }
    }

    /** A quick read on this machine uses the CPUs that a lent worker would need, so lending would only add its cost. */
    <T> T perform(SqlText sql, BorrowedConnection.Work<T> work) {
        return call(sql.speed().isQuick(), call -> onConnection(call, sql, work));
    }

    /** Holds a file that the statement names to the rules of {@code fs}. */
    final BoundStatement confined(BoundStatement bound) {
        Path file = bound.sql().file(bound.parameters());
        if (file != null) {
            run.project().guard().checkDatabase(run.files().checked(file, Project.Access.WRITE), run);
        }
        return bound;
    }

    public final BtArray rows(BoundStatement bound, ResultRows.Extent extent) {
        return perform(confined(bound).sql(), borrowed -> borrowed.rows(bound, extent));
    }

    public final Changes change(BoundStatement bound) {
        Changes changes = perform(confined(bound).sql(), borrowed -> borrowed.change(bound));
        remember(changes);
        return changes;
    }

    /** Adds one row, for which the database is to make an id. */
    public final Changes insert(BoundStatement bound) {
        Changes changes = perform(bound.sql(), borrowed -> borrowed.insert(bound));
        remember(changes);
        return changes;
    }

    /** Runs the JDBC calls of Java code as if they were one writing statement. */
    public final <T> T write(BorrowedConnection.Work<T> work) {
        SqlText sql = dialect().read("CALL from_java");
        return perform(sql, borrowed -> borrowed.asStatement(sql, work));
    }

    /** Runs the statement, for each row if there are any, and reports what has changed. */
    public final BtObject exec(SqlQuery query, Batching batching) {
        return batching.rows() != null
                ? new Batches(dialect(), query, batching).run(this)
                : batching.report(change(query.bound(dialect())), 1, 1);
    }

    /** Gives the rows to the action as they arrive. The query timeout applies to each fetch, and not to the action. */
    public final void each(BoundStatement bound, Consumer<BtObject> action) {
        RowStream stream = perform(confined(bound).sql(), borrowed -> {
            RowStream started = borrowed.stream(bound);
            borrowed.keep();
            return started;
        });
        BorrowedConnection borrowed = stream.borrowed();
        boolean isOnLoan = !holds(borrowed);
        try {
            while (true) {
                if (isOnLoan && !stream.isOpen()) {
                    borrowed.close();
                }
                BtObject row = stream.poll();
                if (row != null) {
                    action.accept(row);
                } else if (!stream.isOpen()) {
                    stream.requireComplete();
                    return;
                } else if (isOnLoan || !holds(borrowed)) {
                    call(call -> borrowed.use(call, bound.sql(), used -> stream.fetch()));
                } else {
                    perform(bound.sql(), used -> stream.fetch());
                }
            }
        } finally {
            stream.abandon();
            if (isOnLoan) {
                borrowed.close();
            }
        }
    }
}
