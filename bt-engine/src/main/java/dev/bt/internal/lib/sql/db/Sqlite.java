package dev.bt.internal.lib.sql.db;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.Permission.MYSQL;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.sql.core.PrivateConnection;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.pool.Changes;
import dev.bt.internal.lib.sql.pool.ResultRows;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.sqlite.SqliteDialect;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open SQLite file, as programs for the reference runtime's extension use it. */
public final class Sqlite extends LibraryValue {
    private static final String OPTIONS = "busy_timeout_ms max_rows max_result_bytes wal";

    private final PrivateConnection connection;
    private final long mostRows;
    private final long mostBytes;
    private boolean isClosed;

    private Sqlite(Run run, String path, BtObject options) {
        mostRows = option(options, "max_rows", 1000, 1, 100_000);
        mostBytes = option(options, "max_result_bytes", 4 << 20, 1, 16 << 20);
        if (!(Objects.requireNonNullElse(options.get("wal"), false) instanceof Boolean usesLog)) {
            throw new Fault("the option wal of sqlite() must be a Bool");
        }
        Dialect dialect = new SqliteDialect(false, usesLog, option(options, "busy_timeout_ms", 1000, 0, 300_000));
        String url = DatabaseUrls.ofScriptsFile(path, run);
        connection =
                PrivateConnection.outsidePool(run, Databases.of(run.platform()).at(url, dialect, SqlFace.SQLITE));
    }

    private static long option(BtObject options, String name, long usual, long least, long most) {
        if (Objects.requireNonNullElse(options.get(name), usual) instanceof Long number
                && number >= least
                && number <= most) {
            return number;
        }
        throw new Fault("the option " + name + " of sqlite() must be an Int from " + least + " to " + most);
    }

    @Builtin(
            name = "sqlite",
            added = true,
            permission = MYSQL,
            inRequest = LIMITED,
            doc = """
            Opens or creates a SQLite file, for programs that were written for the reference runtime; new ones use `db`. \
            The options are `busy_timeout_ms` (1000), `max_rows` (1000), `max_result_bytes` (4 MiB) and `wal` (false). \
            Values are read as SQLite stores them. A failure throws `{kind: 'sqlite', message, code}`.""",
            example = "shop = sqlite('@/shop.db', {})\nprint shop.query('select count(*) n from stock').one().n")
    public static Sqlite open(Run run, String path, @Takes(keys = OPTIONS) BtObject options) {
        return new Sqlite(run, path, options);
    }

    @Builtin(
            name = "sqlite_open",
            added = true,
            permission = MYSQL,
            inRequest = LIMITED,
            doc = "Another name for `sqlite`.")
    public static Sqlite openByOldName(Run run, String path, @Takes(keys = OPTIONS) BtObject options) {
        return open(run, path, options);
    }

    @Builtin(name = "query", permission = MYSQL, doc = "A new query, whose SQL is not checked until it runs.")
    public SqliteQuery query(@Takes(Takes.Role.SQL) String sql) {
        connection();
        return new SqliteQuery(this, sql);
    }

    @Builtin(name = "transaction", permission = MYSQL, inRequest = LIMITED, doc = """
            Runs all the statements or none, and gives the count of changed rows. Each is SQL text or `{sql, binds}`.""")
    public long transaction(BtArray statements) {
        return changeAll(Stream.of(statements.toArray()).map(this::statementOf).toList())
                .rowsAffected();
    }

    private BoundStatement statementOf(Object given) {
        if (Values.isString(given)) {
            return bound(given.toString(), List.of());
        } else if (given instanceof BtObject fields && Values.isString(fields.getOrEmpty("sql"))) {
            Object values = fields.has("binds")
                    ? fields.get("binds")
                    : Objects.requireNonNullElse(fields.get("params"), new BtArray());
            if (values instanceof BtArray list) {
                return bound(
                        fields.getOrEmpty("sql").toString(),
                        Stream.of(list.toArray()).map(Sqlite::parameter).toList());
            }
        }
        throw new Fault("each statement of transaction() must be SQL text, or {sql, binds} with an Array of values");
    }

    static Object parameter(Object value) {
        if (value == Nil.EMPTY || value instanceof BtArray || value instanceof Fields) {
            throw new Fault("SQLite cannot bind a value of type " + Values.typeName(value));
        }
        // SQLite keeps an infinity, but would store NaN as NULL.
        return value instanceof Double number && number.isInfinite()
                ? value
                : BoundValues.of(value instanceof DateValue date ? date.text() : value, Nil.NULL);
    }

    /** SQLite itself counts the placeholders, which may also be numbered or named here. */
    BoundStatement bound(String text, List<Object> values) {
        if (text.isBlank()) {
            throw new Fault("the SQL is blank");
        }
        SqlText sql = connection().dialect().read(text);
        return new BoundStatement(sql, sql, values);
    }

    Changes changeAll(List<BoundStatement> statements) {
        return connection()
                .inTransaction(() -> statements.stream()
                        .map(connection::change)
                        .reduce(
                                Changes.NONE,
                                (earlier, later) ->
                                        new Changes(earlier.rowsAffected() + later.rowsAffected(), later.id())));
    }

    /** Passing a limit is a failure, so that nothing is ever cut short. */
    BtArray rows(BoundStatement statement) {
        BtArray rows = new BtArray();
        AtomicLong bytes = new AtomicLong();
        connection().each(statement, row -> {
            requireWithin(rows.add(row).size(), mostRows, "max_rows");
            requireWithin(bytes.addAndGet(sizeOf(row)), mostBytes, "max_result_bytes");
        });
        return rows;
    }

    @Nullable
    Object firstRow(BoundStatement statement) {
        BtArray rows = connection().rows(statement, ResultRows.Extent.FIRST_ROW);
        if (rows.size() == 0) {
            return null;
        }
        requireWithin(sizeOf((BtObject) rows.get(0)), mostBytes, "max_result_bytes");
        return rows.get(0);
    }

    private static void requireWithin(long size, long most, String option) {
        if (size > most) {
            throw SqlFailures.of(SqlFace.SQLITE, "the result is larger than " + option + " (" + most + ")", null, null);
        }
    }

    private static long sizeOf(BtObject row) {
        return IntStream.range(0, row.size())
                .mapToLong(i -> sizeOf(row.keyAt(i)) + sizeOf(row.valueAt(i)))
                .sum();
    }

    private static long sizeOf(Object value) {
        if (value instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8).length;
        }
        return value instanceof Bytes bytes ? bytes.data().length : value == Nil.NULL ? 1 : Long.BYTES;
    }

    PrivateConnection connection() {
        if (isClosed) {
            throw new Fault("the SQLite database has been closed");
        }
        return connection;
    }

    @Builtin(name = "close", doc = "Closes the file and gives `true`. The end of the script does so too.")
    public boolean close() {
        isClosed = true;
        connection.close();
        return true;
    }

    @Override
    public String typeName() {
        return SqlFace.SQLITE.typeName();
    }

    @Override
    public String text() {
        return SqlFace.SQLITE.kind();
    }
}
