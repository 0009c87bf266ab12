package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.ColumnValues;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What BT's own connections and a container's have in common. */
abstract class MysqlConnection implements DialectConnection {
    /** The driver's own decoders lose characters of latin1 and several other sets. */
    static final String RESULTS_IN_UTF8 = "character_set_results = utf8mb4";

    private static final int MOST_PLACEHOLDERS = 65_535;
    private static final int TRANSACTION_IN_PROGRESS = 1568;

    final Connection connection;
    private final @Nullable StoredCode storedCode;
    private final DeclaredColumns columns;
    private volatile @Nullable ServerFacts facts;
    private @Nullable SessionZones zones;

    /** @param storedCode null if nobody will use the connection afterwards */
    MysqlConnection(Connection connection, @Nullable StoredCode storedCode, DeclaredColumns columns) {
        this.columns = columns;
        this.connection = connection;
        this.storedCode = storedCode;
    }

    static DeclaredColumns newDeclaredColumns() {
        return new DeclaredColumns(
                "SELECT table_name, column_name, ordinal_position, data_type FROM information_schema.columns"
                        + " WHERE table_schema IN (DATABASE(), @names) AND table_name IN (@names)");
    }

    abstract MysqlColumn kindOf(ResultSetMetaData metadata, int position) throws SQLException;

    /** Comes before each borrower's first statement. */
    abstract SessionZones zones(ServerFacts facts) throws SQLException;

    /** Keeps the statement for later, or closes it. */
    abstract void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException;

    /** Comes once, before the first statement. */
    abstract ServerFacts setUp() throws SQLException;

    /** Whether a statement with values is prepared on the server, by a driver that passes on what the server says. */
    abstract boolean tellsParameterTypes();

    @Override
    public final SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        if (facts == null) {
            facts = setUp();
        }
        zones = zones(facts);
        boolean isClean = storedCode == null || !storedCode.refresh(connection) || reset();
        // After a statement that keeps the connection any other may follow, and stored code can read anything.
        if (first == null || MysqlText.of(first).readsEarlierResult() || traceOf(first) != SqlText.Trace.NONE) {
            setLastInsertId(lastInsertId);
        }
        return isClean ? SqlText.Trace.NONE : SqlText.Trace.RESETTABLE;
    }

    /** Reading a table also replaces the counts and warnings of the statement before. */
    @Override
    public final void setLastInsertId(long id) throws SQLException {
        execute("SELECT LAST_INSERT_ID(" + Long.toUnsignedString(id) + ") FROM (SELECT 1) one");
    }

    @Override
    public final Capacity capacity() {
        return new Capacity(MOST_PLACEHOLDERS, Objects.requireNonNull(facts).packetBytes());
    }

    /** Nothing of a script runs before the facts are known. */
    final void kill(ServerFacts.Opener opener) throws SQLException {
        ServerFacts known = facts;
        if (known != null) {
            known.kill(opener);
        }
    }

    @Override
    public final boolean leavesValueToRead(SqlText sql) {
        MysqlText text = MysqlText.of(sql);
        return text.advancesSequence() || (storedCode != null && storedCode.advancesSequence(text));
    }

    final void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public final SqlText.Trace traceOf(SqlText sql) {
        MysqlText text = MysqlText.of(sql);
        boolean mayRunCode = storedCode != null && storedCode.mayRunIn(text);
        return mayRunCode ? text.trace().with(SqlText.Trace.RESETTABLE) : text.trace();
    }

    @Override
    public final boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException {
        for (int i = 0; i < bound.parameters().size(); i++) {
            Object value = bound.parameters().get(i);
            BoundValues.set(
                    statement,
                    i + 1,
                    BoundValues.isNumber(value) ? fittedNumber(bound, i, statement) : fittedTime(bound, i));
        }
        return statement.execute();
    }

    /** The server would read text as a number to compare it with one, and any word as 0. */
    private Object fittedNumber(BoundStatement bound, int index, PreparedStatement statement) throws SQLException {
        Object number = bound.parameters().get(index);
        return switch (bound.expanded().roles().useOf(index)) {
            case COUNT -> BoundValues.plainNumber(number);
            case COMPARED -> suitsText(bound, index, statement) ? Values.text(BoundValues.plainNumber(number)) : number;
            case OTHER -> number;
        };
    }

    /**
     * Where the types are not told, a compared number goes as text, which the server reads as a number again beside a
     * numeric column. Only the index of a BIT column would take it for bytes.
     */
    private boolean suitsText(BoundStatement bound, int index, PreparedStatement statement) throws SQLException {
        if (tellsParameterTypes() && !Objects.requireNonNull(facts).isMariaDb()) {
            return BoundValues.expectsText(statement, index + 1);
        }
        return !bound.expanded().roles().isStored(index)
                && !columns.typeFor(bound, index, connection).name().equals("BIT");
    }

    /** Writes a Date, or a time that a script has as text, in the zone of the column that it is for. */
    private Object fittedTime(BoundStatement bound, int index) throws SQLException {
        Object value = bound.parameters().get(index);
        SessionZones known = Objects.requireNonNull(zones);
        if (value instanceof DateValue date) {
            Instant instant = TimeTexts.boundInstant(date);
            String type = known.agreeOn(instant)
                    ? ""
                    : columns.typeFor(bound, index, connection).name();
            ZoneId zone = type.isEmpty() ? known.ofDateTimes() : known.ofColumn(type);
            return TimeTexts.of(instant, zone == null ? known.script() : zone);
        }
        Instant instant =
                value instanceof String text && !known.areAllOne() ? TimeTexts.parse(text, known.script()) : null;
        ZoneId zone = instant == null
                ? null
                : known.ofColumn(columns.typeFor(bound, index, connection).name());
        return instant == null || zone == null ? value : TimeTexts.of(instant, zone);
    }

    @Override
    public final ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        MysqlColumn kind = kindOf(metadata, position);
        SessionZones known = Objects.requireNonNull(zones);
        ZoneId zone = kind == MysqlColumn.DATE_TIME ? known.ofColumn(metadata.getColumnTypeName(position)) : null;
        if (zone == null || zone.equals(known.script())) {
            return kind;
        }
        return (row, at) -> {
            Object value = kind.read(row, at);
            return value instanceof String text ? TimeTexts.moved(text, zone, known.script()) : value;
        };
    }

    @Override
    public final @Nullable Object generatedId(BoundStatement bound, PreparedStatement statement) throws SQLException {
        try (ResultSet keys = statement.getGeneratedKeys()) {
            return keys.next() ? ColumnValues.unsigned(keys.getBigDecimal(1).longValue()) : null;
        }
    }

    @Override
    public final boolean canLeaveRows() {
        return false;
    }

    @Override
    public final @Nullable FailureReason reasonOf(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 1022, 1062, 1586 -> FailureReason.DUPLICATE;
            case 1048, 1216, 1217, 1364, 1451, 1452, 3819, 4025 -> FailureReason.CONSTRAINT;
            case 1020, 1213 -> FailureReason.DEADLOCK;
            case 1205, 1969, 3024, 3572 -> FailureReason.TIMEOUT;
            default -> null;
        };
    }

    @Override
    public final void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed)
            throws SQLException {
        if (storedCode != null && MysqlText.of(bound.sql()).changesStoredCode()) {
            storedCode.expire();
        }
        columns.noteRun(bound.sql());
        recycle(bound, statement, hasFailed);
    }

    /** Without this the server would know of no transaction until a table is used. */
    @Override
    public final void begin() throws SQLException {
        connection.setAutoCommit(false);
        execute("START TRANSACTION");
    }

    @Override
    public final void end(boolean commits) throws SQLException {
        if (commits) {
            connection.commit();
        } else {
            connection.rollback();
        }
    }

    @Override
    public final void resumeAutoCommit() throws SQLException {
        connection.setAutoCommit(true);
    }

    /** MySQL has no variable that tells, but both servers refuse this statement inside a transaction. */
    @Override
    public final boolean isInTransaction() throws SQLException {
        try {
            execute("SET TRANSACTION READ ONLY");
        } catch (SQLException e) {
            if (e.getErrorCode() == TRANSACTION_IN_PROGRESS) {
                return true;
            }
            throw e;
        }
        // Or the next transaction would be read-only.
        execute("ROLLBACK");
        return false;
    }
}
