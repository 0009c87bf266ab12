package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.regex.steps.Step;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.dialect.StatementCache;
import dev.bt.internal.lib.sql.jdbc.StandardConnection;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A connection to SQLite. It names no class of the driver, which a host's pool may have loaded for itself. */
final class SqliteConnection extends StandardConnection {
    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int CONSTRAINT = 19;
    private static final int CACHED_QUERIES = 64;
    private static final Capacity CAPACITY = new Capacity(32_766, 900_000);

    private final SqliteDialect dialect;
    private final DeclaredColumns columns;
    private final SqliteValues values;

    /** Whether BT has opened the connection, which then has the decimal collation, and closes its statements with it. */
    private final boolean isOwn;

    private final StatementCache queries = new StatementCache(CACHED_QUERIES, bound -> "");

    /** The statement that goes to the cache after its call. A stream's does not, since others run while it is open. */
    private @Nullable PreparedStatement reusable;

    private SqliteText latest = SqliteText.READER.apply("");
    private boolean hasIdTable;
    private volatile boolean isStopped;

    SqliteConnection(
            Connection connection, SqliteDialect dialect, ZoneId scriptZone, DeclaredColumns columns, boolean isOwn) {
        super(connection, scriptZone, ZoneOffset.UTC);
        this.dialect = dialect;
        this.columns = columns;
        this.isOwn = isOwn;
        values = new SqliteValues(connection, columns, scriptZone);
    }

    /** Pauses and gives true if the failure is another connection's lock, and there is time left. */
    static boolean waitsAgain(SQLException failure, long startNanos, long limitMillis) {
        // A transaction whose view is out of date can never write.
        if (failure.getErrorCode() != BUSY
                || String.valueOf(failure.getMessage()).startsWith("[SQLITE_BUSY_SNAPSHOT]")
                || TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos) >= limitMillis) {
            return false;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        return true;
    }

    @Override
    public <T> T guarded(Step<T> statement) throws SQLException {
        long start = System.nanoTime();
        while (true) {
            try {
                return statement.take();
            } catch (SQLException e) {
                if (isStopped || !waitsAgain(e, start, dialect.busyMillis())) {
                    throw e;
                }
            }
        }
    }

    private void runWaiting(String sql) throws SQLException {
        guarded(() -> {
            run(sql);
            return true;
        });
    }

    @Override
    public SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        if (dialect.readsDeclaredTypes()
                && (first == null || !first.onlyReads() || ((SqliteText) first).readsLastId())) {
            if (!hasIdTable) {
                runWaiting("CREATE TEMP TABLE IF NOT EXISTS bt_last_id (id INTEGER PRIMARY KEY)");
                hasIdTable = true;
            }
            if (first == null || first.keepsConnection() || ((SqliteText) first).readsLastId()) {
                setLastInsertId(lastInsertId);
            }
        }
        return SqlText.Trace.NONE;
    }

    /** Only an insert can set it. */
    @Override
    public void setLastInsertId(long id) throws SQLException {
        if (hasIdTable) {
            run("DELETE FROM temp.bt_last_id");
            run("INSERT INTO temp.bt_last_id VALUES (" + id + ")");
        }
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException {
        SqlText sql = bound.expanded();
        // SQLite prepares a query again when a table has changed, but not an EXPLAIN.
        if (isOwn && purpose == Purpose.ROWS && sql.onlyReads() && !sql.verb().equals("EXPLAIN")) {
            PreparedStatement cached = queries.find(bound);
            reusable = cached != null ? cached : guarded(() -> connection.prepareStatement(sql.text()));
            return opened(reusable);
        }
        boolean isDeferred = sql.verb().equals("BEGIN") && !sql.has("DEFERRED") && !sql.has("EXCLUSIVE");
        String text = !dialect.readsDeclaredTypes()
                ? sql.text()
                : isDeferred ? "BEGIN IMMEDIATE" : isOwn ? ExactDecimals.declaredIn(sql) : sql.text();
        // An upsert, or an insert into a table without a rowid, leaves the id as it was.
        if (purpose == Purpose.CHANGES && isInsert(sql) && !((SqliteText) bound.sql()).readsLastId()) {
            setLastInsertId(0);
        }
        return opened(guarded(() -> connection.prepareStatement(text)));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    protected void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        if (statement == reusable) {
            reusable = null;
            queries.release(bound, statement, !hasFailed);
        } else {
            statement.close();
        }
    }

    private static boolean isInsert(SqlText sql) {
        return sql.effect() == SqlText.Effect.WRITES && sql.has("INTO");
    }

    @Override
    public boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException {
        int wanted = statement.getParameterMetaData().getParameterCount();
        if (wanted != bound.parameters().size()) {
            throw new SQLException("the statement has " + wanted + " placeholders, but "
                    + bound.parameters().size() + " values are bound");
        }
        for (int i = 0; i < wanted; i++) {
            BoundValues.set(
                    statement,
                    i + 1,
                    dialect.readsDeclaredTypes()
                            ? values.bound(bound, i)
                            : bound.parameters().get(i));
        }
        latest = (SqliteText) bound.sql();
        boolean hasRows = guarded(statement::execute);
        columns.noteRun(latest);
        return hasRows;
    }

    @Override
    public @Nullable Object generatedId(BoundStatement bound, PreparedStatement statement) throws SQLException {
        if (dialect.readsDeclaredTypes() && !isInsert(bound.sql())) {
            return null;
        }
        try (Statement question = connection.createStatement()) {
            ResultSet row = question.executeQuery("SELECT last_insert_rowid()");
            row.next();
            return row.getLong(1) == 0 ? null : row.getLong(1);
        }
    }

    @Override
    public @Nullable BoundStatement returningId(BoundStatement insert) throws SQLException {
        Optional<String> column = guarded(() -> Optional.ofNullable(
                IdColumns.otherThanRowid(insert.sql().tokens().nameParts(2), connection)));
        if (column.isEmpty()) {
            return null;
        }
        SqlText query = dialect.read(insert.text() + " RETURNING " + dialect.quote(column.get()));
        return new BoundStatement(query, query, insert.parameters());
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        return dialect.readsDeclaredTypes() ? values.reader(latest, metadata, position) : SqliteValues.AS_STORED;
    }

    @Override
    public Capacity capacity() {
        return CAPACITY;
    }

    /** It takes the lock at once, since a transaction that has read cannot wait for it. The driver's commit would begin another. */
    @Override
    public void begin() throws SQLException {
        runWaiting("BEGIN IMMEDIATE");
        hasBegun = true;
    }

    @Override
    public void end(boolean commits) throws SQLException {
        runWaiting(commits ? "COMMIT" : "ROLLBACK");
    }

    @Override
    public void resumeAutoCommit() {
        hasBegun = false;
    }

    @Override
    public boolean isInTransaction() throws SQLException {
        try {
            run("BEGIN");
        } catch (SQLException nested) {
            return true;
        }
        run("ROLLBACK");
        return false;
    }

    /** The driver puts SQLite's extended code at the start of its message. */
    @Override
    public @Nullable FailureReason reasonOf(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure.getErrorCode()) {
            case CONSTRAINT ->
                message.startsWith("[SQLITE_CONSTRAINT_UNIQUE]") || message.startsWith("[SQLITE_CONSTRAINT_PRIMARYKEY]")
                        ? FailureReason.DUPLICATE
                        : FailureReason.CONSTRAINT;
            case BUSY, LOCKED -> FailureReason.DEADLOCK;
            default -> null;
        };
    }

    /** It shares a lock with {@link #discard}, since interrupting a connection as it closes would crash the JVM. */
    @Override
    protected synchronized void cancel() throws SQLException {
        isStopped = true;
        super.cancel();
    }

    /** The lock on the file must end now, and a host's pool may keep the connection. */
    @Override
    public synchronized void discard() {
        super.discard();
        try {
            run("ROLLBACK");
        } catch (SQLException noTransaction) {
            ScriptRuntime.log().log(Level.TRACE, "A discarded SQLite connection had nothing to roll back");
        }
    }
}
