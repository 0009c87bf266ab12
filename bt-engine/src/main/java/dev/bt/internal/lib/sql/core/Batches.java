package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Parallel;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs one statement for many rows. */
final class Batches {
    private static final int TURN_MILLIS = 200;

    private final Dialect dialect;
    private final SqlQuery query;
    private final Batching batching;
    private final SqlText sql;
    private final SqlText.@Nullable Group group;
    private final List<Object> shared;
    private final List<Object> rows;
    private final int rowsPerBatch;
    private Changes changes = Changes.NONE;

    Batches(Dialect dialect, SqlQuery query, Batching batching) {
        this.dialect = dialect;
        this.query = query;
        this.batching = batching;
        sql = dialect.read(query.text());
        group = sql.insertGroup();
        shared = query.values().toList();
        rows = Objects.requireNonNull(batching.rows()).toList();
        long size = batching.size() > 0 ? batching.size() : group == null ? 1 : rows.size();
        rowsPerBatch = (int) Math.max(1, Math.min(size, rows.size()));
    }

    BtObject run(SqlRunner runner) {
        query.requireText();
        int count = (rows.size() + rowsPerBatch - 1) / rowsPerBatch;
        if (count > 0) {
            int poolSize = runner.database.service().settings().maxConnections();
            int width = runner.canSpread(sql) ? Math.min(batching.workers(), poolSize) : 1;
            runner.call(call -> {
                Parallel.share(runner.run, count, width, jobs -> takeTurns(jobs, runner, call));
                return count;
            });
        }
        runner.remember(changes);
        return batching.report(changes, rows.size(), count);
    }

    /** A long import gives its connection back now and then, so that it starves nobody, its own workers included. */
    private void takeTurns(Parallel jobs, SqlRunner runner, Call call) {
        for (int next = jobs.next(); next >= 0; next = jobs.next()) {
            int first = next;
            runner.onConnection(call, sql, borrowed -> {
                long end = call.elapsedMillis() + TURN_MILLIS;
                for (int batch = first; batch >= 0; batch = call.elapsedMillis() < end ? jobs.next() : -1) {
                    runBatch(batch, runner, borrowed, call);
                }
                return borrowed;
            });
        }
    }

    private void runBatch(int batch, SqlRunner runner, BorrowedConnection borrowed, Call call) throws SQLException {
        int from = batch * rowsPerBatch;
        int to = Math.min(rows.size(), from + rowsPerBatch);
        for (int row = from; row < to; ) {
            call.check();
            int end = group == null
                    ? row + 1
                    : endOfStatement(row, to, borrowed.dialect().capacity());
            requireWhole(row, end);
            add(borrowed.change(runner.confined(statementOf(row, end))));
            row = end;
        }
    }

    /** Takes as many rows as one statement can carry, but at least one. */
    private int endOfStatement(int from, int to, DialectConnection.Capacity capacity) {
        long placeholders = 0;
        long bytes = 0;
        for (int row = from; row < to; row++) {
            bytes += BoundValues.sizeOf(sql.text());
            for (Object value : valuesOf(row, row + 1)) {
                placeholders += BoundValues.countOf(value);
                bytes += BoundValues.sizeOf(value);
            }
            if (placeholders > capacity.placeholders() || bytes > capacity.bytes()) {
                return Math.max(row, from + 1);
            }
        }
        return to;
    }

    private BoundStatement statementOf(int from, int to) {
        BoundStatement repeated = BoundStatement.of(dialect, repeated(to - from), valuesOf(from, to));
        return new BoundStatement(sql, repeated.expanded(), repeated.parameters());
    }

    private synchronized void add(Changes more) {
        changes = changes.plus(more);
    }

    private SqlText repeated(int times) {
        if (group == null || times == 1) {
            return sql;
        }
        String text = sql.text();
        return dialect.read(text.substring(0, group.end())
                + (", " + text.substring(group.start(), group.end())).repeat(times - 1)
                + text.substring(group.end()));
    }

    private List<Object> valuesOf(int from, int to) {
        List<Object> values = new ArrayList<>();
        for (Object row : rows.subList(from, to)) {
            values.addAll(shared);
            Collections.addAll(values, (Object[]) row);
        }
        return values;
    }

    /** The first row in that range with too few or too many values, or -1. */
    private int firstMisfit(int from, int to) {
        for (int i = from; i < to; i++) {
            if (shared.size() + ((Object[]) rows.get(i)).length != sql.placeholderCount()) {
                return i;
            }
        }
        return -1;
    }

    private void requireWhole(int from, int to) {
        int misfit = firstMisfit(from, to);
        if (misfit >= 0) {
            throw new Fault("the statement has " + sql.placeholderCount() + " ? placeholders, but the row at index "
                    + misfit + " of binds() gives it "
                    + valuesOf(misfit, misfit + 1).size() + " values");
        }
    }

    String preview() {
        int shown = group != null && firstMisfit(0, rowsPerBatch) < 0 ? rowsPerBatch : 1;
        return BoundStatement.preview(dialect, repeated(shown), valuesOf(0, shown)) + batching.remark(rows.size());
    }
}
