package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Exit;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import java.util.function.Function;

/**
 * One database as a script reaches it.
 *
 * @param kind that of the failures which scripts catch
 */
public record Database(SqlService service, Dialect dialect, String url, String kind) {
    /** Runs the statement, and gives its first rows. */
    public BtArray rows(Run run, SqlQuery query, Batching batching, int most) {
        if (batching.isUsed()) {
            throw new Fault("all() and one() run a single statement; use exec() with binds(), batch() and workers()");
        }
        BoundStatement bound = query.bound(dialect);
        return RunConnections.of(run, this).perform(bound.sql(), borrowed -> borrowed.rows(bound, most));
    }

    /** Runs the statement, for each row if there are any, and reports what has changed. */
    public BtObject exec(Run run, SqlQuery query, Batching batching) {
        RunConnections connections = RunConnections.of(run, this);
        if (batching.rows() != null) {
            return new Batches(dialect, query, batching).run(connections);
        }
        BoundStatement bound = query.bound(dialect);
        Changes changes = connections.perform(bound.sql(), borrowed -> borrowed.change(bound));
        connections.remember(changes);
        return changes.report(1, 1, batching);
    }

    public OpenTransaction begin(Run run) {
        return OpenTransaction.begin(RunConnections.of(run, this), false);
    }

    /** Commits after the work, unless that has ended the transaction itself or does not return. */
    public Object inTransaction(Run run, Function<OpenTransaction, Object> work) {
        OpenTransaction open = OpenTransaction.begin(RunConnections.of(run, this), true);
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

    /** Does one call of a script, under the query timeout. */
    <T> T call(Run run, Function<Call, T> work) {
        Call call = new Call(run, kind, service.settings().queryMillis());
        try {
            return call.perform(work);
        } finally {
            service.reportIfSlow(call, dialect);
        }
    }

    /** The URL may hold a password. */
    @Override
    public String toString() {
        return dialect.name();
    }
}
