package dev.bt.internal.lib.sql.jdbc;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.date.LocalZone;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.ColumnValues;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.lib.sql.text.Placeholders;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Nil;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What JDBC alone can do with a connection. */
public class StandardConnection implements DialectConnection {
    private static final int RETRY_MILLIS = 50;
    private static final int STREAMED_ROWS = 256;

    /** Within the limits of all common databases. */
    private static final Capacity CAPACITY = new Capacity(2000, 1 << 20);

    /** What they leave ends with the transaction. */
    private static final Set<String> WITHIN_TRANSACTION = Set.of("SAVEPOINT", "RELEASE", "ROLLBACK", "LOCK");

    protected final Connection connection;
    protected final ZoneId scriptZone;
    private final ZoneId sessionZone;
    private final List<Statement> open = new CopyOnWriteArrayList<>();
    private boolean wasRolledBack;

    /** Whether {@link #begin} has opened a transaction. */
    protected boolean hasBegun;

    public StandardConnection(Connection connection, ZoneId scriptZone, ZoneId sessionZone) {
        this.connection = connection;
        this.scriptZone = scriptZone;
        this.sessionZone = sessionZone;
    }

    @Override
    public SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        return SqlText.Trace.NONE;
    }

    @Override
    public SqlText.Trace traceOf(SqlText sql) {
        return sql.keepsConnection() && !endsWithTransaction(sql) ? SqlText.Trace.LASTING : SqlText.Trace.NONE;
    }

    private boolean endsWithTransaction(SqlText sql) {
        return hasBegun
                && (WITHIN_TRANSACTION.contains(sql.verb())
                        || (sql.verb().equals("SET") && sql.tokens().is(1, "LOCAL")));
    }

    @Override
    public boolean leavesValueToRead(SqlText sql) {
        return false;
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException {
        PreparedStatement statement =
                purpose == Purpose.CHANGES && bound.sql().verb().equals("INSERT")
                        ? connection.prepareStatement(bound.text(), Statement.RETURN_GENERATED_KEYS)
                        : connection.prepareStatement(bound.text());
        if (purpose == Purpose.STREAM) {
            statement.setFetchSize(STREAMED_ROWS);
        }
        return opened(statement);
    }

    /** Lets {@link #stop} reach the statement. */
    protected final PreparedStatement opened(PreparedStatement statement) {
        open.add(statement);
        return statement;
    }

    @Override
    public boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException {
        for (int i = 0; i < bound.parameters().size(); i++) {
            Object value = bound.parameters().get(i);
            if (value instanceof DateValue date) {
                statement.setTimestamp(i + 1, Timestamp.from(TimeTexts.boundInstant(date)));
            } else if (BoundValues.isNumber(value) && isComparedWithText(bound, i, statement)) {
                statement.setString(i + 1, Values.text(BoundValues.plainNumber(value)));
            } else if (value instanceof Boolean flag) {
                statement.setBoolean(i + 1, flag);
            } else {
                BoundValues.set(statement, i + 1, value);
            }
        }
        try {
            return statement.execute();
        } catch (SQLException e) {
            wasRolledBack = stateOf(e).startsWith("40");
            throw e;
        }
    }

    private static boolean isComparedWithText(BoundStatement bound, int index, PreparedStatement statement)
            throws SQLException {
        try {
            return bound.expanded().roles().useOf(index) == Placeholders.Use.COMPARED
                    && BoundValues.expectsText(statement, index + 1);
        } catch (SQLFeatureNotSupportedException unknown) {
            return true;
        }
    }

    /** Drivers may give every column with a default, or the whole row. */
    @Override
    public @Nullable Object generatedId(BoundStatement bound, PreparedStatement statement) throws SQLException {
        if (!bound.sql().verb().equals("INSERT")) {
            return null;
        }
        try (ResultSet keys = statement.getGeneratedKeys()) {
            if (keys == null || !keys.next()) {
                return null;
            }
            ResultSetMetaData metadata = keys.getMetaData();
            int found = 0;
            for (int position = metadata.getColumnCount(); position > 0; position--) {
                if (metadata.isAutoIncrement(position)
                        || (found == 0 && metadata.getColumnLabel(position).equalsIgnoreCase("id"))) {
                    found = position;
                }
            }
            return found == 0 ? null : column(metadata, found).read(keys, found);
        }
    }

    @Override
    public void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        open.remove(statement);
        recycle(bound, statement, hasFailed);
    }

    /** Keeps the statement for later, or closes it. */
    protected void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        statement.close();
    }

    @Override
    public boolean canLeaveRows() {
        return true;
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        return switch (metadata.getColumnType(position)) {
            case Types.BOOLEAN, Types.BIT -> orNull(ResultSet::getBoolean);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> orNull(ResultSet::getLong);
            case Types.REAL -> orNull((row, at) -> ColumnValues.widened(row.getFloat(at)));
            case Types.FLOAT, Types.DOUBLE -> orNull(ResultSet::getDouble);
            case Types.DECIMAL, Types.NUMERIC ->
                orNull((row, at) -> row.getObject(at) instanceof Double special
                        ? special
                        : ColumnValues.decimal(row.getBigDecimal(at)));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                metadata.getColumnTypeName(position).equals("UUID")
                        ? orNull(ResultSet::getString)
                        : orNull((row, at) -> ColumnValues.bytes(row.getBytes(at)));
            case Types.TIMESTAMP -> orNull(this::wallTime);
            case Types.TIMESTAMP_WITH_TIMEZONE -> orNull(this::instant);
            case Types.ARRAY -> orNull(this::array);
            case Types.OTHER ->
                metadata.getColumnTypeName(position).regionMatches(true, 0, "json", 0, 4)
                        ? orNull((row, at) -> ColumnValues.json(row.getString(at)))
                        : orNull(ResultSet::getString);
            default -> orNull(ResultSet::getString);
        };
    }

    /** Reads a column that may be NULL. */
    protected interface Getter {
        @Nullable
        Object get(ResultSet row, int position) throws SQLException;
    }

    protected static ColumnReader orNull(Getter getter) {
        return (row, at) -> {
            Object value = getter.get(row, at);
            return value == null || row.wasNull() ? Nil.NULL : value;
        };
    }

    private @Nullable Object wallTime(ResultSet row, int position) throws SQLException {
        LocalDateTime time = row.getObject(position, LocalDateTime.class);
        if (time == null || isEndless(time)) {
            return row.getString(position);
        }
        return sessionZone.equals(scriptZone)
                ? TimeTexts.of(time)
                : TimeTexts.forScript(LocalZone.resolve(time, sessionZone), scriptZone);
    }

    /** The text is in the session's zone, so that it means the same if it is bound again. */
    protected final @Nullable Object instant(ResultSet row, int position) throws SQLException {
        OffsetDateTime time = row.getObject(position, OffsetDateTime.class);
        return time == null || isEndless(time.toLocalDateTime())
                ? row.getString(position)
                : TimeTexts.forScript(time.atZoneSameInstant(sessionZone), scriptZone);
    }

    private static boolean isEndless(LocalDateTime time) {
        return Math.abs(time.getYear()) == Year.MAX_VALUE;
    }

    private @Nullable Object array(ResultSet row, int position) throws SQLException {
        java.sql.Array array = row.getArray(position);
        if (array == null) {
            return null;
        }
        BtArray values = new BtArray();
        try (ResultSet elements = array.getResultSet()) {
            ColumnReader reader = column(elements.getMetaData(), 2);
            while (elements.next()) {
                values.add(reader.read(elements, 2));
            }
        }
        return values;
    }

    @Override
    public String tableOf(ResultSetMetaData metadata, int position) throws SQLException {
        return Objects.requireNonNullElse(metadata.getTableName(position), "");
    }

    @Override
    public Capacity capacity() {
        return CAPACITY;
    }

    @Override
    public void setLastInsertId(long id) throws SQLException {}

    @Override
    public void begin() throws SQLException {
        connection.setAutoCommit(false);
        hasBegun = true;
        wasRolledBack = false;
    }

    @Override
    public void end(boolean commits) throws SQLException {
        if (commits) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    @Override
    public void resumeAutoCommit() throws SQLException {
        connection.setAutoCommit(true);
        hasBegun = false;
    }

    /** JDBC cannot ask. The standard says that a failure of class 40 has rolled back. */
    @Override
    public boolean isInTransaction() throws SQLException {
        return !wasRolledBack;
    }

    @Override
    public @Nullable FailureReason reasonOf(SQLException failure) {
        String state = stateOf(failure);
        if (state.startsWith("23")) {
            return state.equals("23505") ? FailureReason.DUPLICATE : FailureReason.CONSTRAINT;
        } else if (state.startsWith("40")) {
            return FailureReason.DEADLOCK;
        }
        return failure instanceof SQLTimeoutException ? FailureReason.TIMEOUT : null;
    }

    protected static String stateOf(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }

    /** A cancel that comes before its statement has started is lost, so it is repeated. */
    @Override
    public final void stop(BooleanSupplier isClosed) throws SQLException, InterruptedException {
        do {
            cancel();
            Thread.sleep(RETRY_MILLIS);
        } while (!isClosed.getAsBoolean());
    }

    protected void cancel() throws SQLException {
        for (Statement statement : open) {
            try {
                statement.cancel();
            } catch (SQLException e) {
                if (open.contains(statement)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void discard() {
        List<Statement> left = List.copyOf(open);
        open.clear();
        for (Statement statement : left) {
            try {
                statement.close();
            } catch (SQLException e) {
                ScriptRuntime.log().log(Level.DEBUG, "A statement of a lost connection did not close cleanly", e);
            }
        }
    }

    @Override
    public boolean reset() throws SQLException {
        return false;
    }

    protected final void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
