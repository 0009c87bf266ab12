package dev.bt.internal.lib.sql.db;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.internal.lib.sql.core.Batching;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.sqlite.SqliteDialect;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query of {@link Sqlite}. Unlike that of {@code db}, it changes in place. */
public final class SqliteQuery extends LibraryValue {
    private final Sqlite file;
    private final String sql;
    private final List<Object> values = new ArrayList<>();
    private final List<List<Object>> rows = new ArrayList<>();
    private Batching batching = Batching.NONE;
    private boolean isClosed;

    SqliteQuery(Sqlite file, String sql) {
        this.file = file;
        this.sql = sql;
    }

    @Builtin(name = "bind", permission = MYSQL, doc = "Adds one parameter, and gives the query itself.")
    public SqliteQuery bind(Object value) {
        requireOpen();
        values.add(Sqlite.parameter(value));
        return this;
    }

    @Builtin(
            name = "binds",
            permission = MYSQL,
            doc = "Adds rows, for each of which `exec` runs the statement, all in one transaction.")
    public SqliteQuery binds(BtArray more) {
        requireOpen();
        for (Object row : more.toArray()) {
            rows.add(Stream.of(row instanceof BtArray array ? array.toArray() : new Object[] {row})
                    .map(Sqlite::parameter)
                    .toList());
        }
        return this;
    }

    @Builtin(name = "batch", permission = MYSQL, doc = "Sets the batch size that `exec` reports.")
    public SqliteQuery batch(long size) {
        batching = batching.withSize(size);
        return this;
    }

    @Builtin(name = "workers", permission = MYSQL, doc = "Sets the count of workers that `exec` reports.")
    public SqliteQuery workers(long count) {
        batching = batching.withWorkers(count);
        return this;
    }

    @Builtin(
            name = "one",
            gives = BtObject.class,
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "The first row, or `empty`.")
    public @Nullable Object one() {
        return file.firstRow(single());
    }

    @Builtin(name = "all", permission = MYSQL, inRequest = LIMITED, doc = "An Array of rows.")
    public BtArray all() {
        return file.rows(single());
    }

    private BoundStatement single() {
        requireOpen();
        (rows.isEmpty() ? batching : batching.withSize(1)).requireUnused();
        return file.bound(sql, values);
    }

    @Builtin(
            name = "exec",
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Runs the statement, and reports as `db.exec` does.")
    public BtObject exec() {
        requireOpen();
        if (rows.isEmpty()) {
            return Batching.NONE.report(file.connection().change(file.bound(sql, values)), 1, 1);
        }
        Changes changes = file.changeAll(
                rows.stream().map(row -> file.bound(sql, withValues(row))).toList());
        return batching.report(
                changes, rows.size(), batching.size() == 0 ? 1 : (rows.size() - 1) / batching.size() + 1);
    }

    private List<Object> withValues(List<Object> row) {
        return Stream.concat(values.stream(), row.stream()).toList();
    }

    @Builtin(
            name = "sql",
            permission = MYSQL,
            doc = "The statement with its values written in. For reading, not running.")
    public String sql() {
        requireOpen();
        Dialect dialect = SqliteDialect.INSTANCE;
        return rows.isEmpty()
                ? BoundStatement.preview(dialect, dialect.read(sql), values)
                : BoundStatement.preview(dialect, dialect.read(sql), withValues(rows.get(0)))
                        + batching.remark(rows.size());
    }

    @Builtin(name = "close", doc = "Ends the query's use, and gives `true`.")
    public boolean close() {
        isClosed = true;
        return true;
    }

    private void requireOpen() {
        if (isClosed) {
            throw new Fault("the SQLite query has been closed");
        }
    }

    @Override
    public String typeName() {
        return "SqliteQuery";
    }

    @Override
    public String text() {
        return "sqlite query";
    }
}
