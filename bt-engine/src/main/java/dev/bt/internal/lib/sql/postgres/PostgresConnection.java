package dev.bt.internal.lib.sql.postgres;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.regex.steps.Step;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.lib.sql.jdbc.StandardConnection;
import dev.bt.internal.lib.sql.text.Placeholders;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection to PostgreSQL. It names no class of the driver, which a host's pool may have loaded for itself. */
final class PostgresConnection extends StandardConnection {
    /** Other ways to bind, for when the server finds no meaning for the usual one. It says so before anything has run. */
    private enum Retry {
        /** Numbers, Bools and Dates have no type, so that the server reads them as that of their column. */
        UNTYPED_NUMBERS("42883", "42804"),
        /** Text and NULL have a type where nothing suggests one, as in {@code ? is null}. */
        TYPED_TEXT("42P18", "42725"),
        /** A table has changed since the driver prepared the statement, which it will now do again. */
        UNCHANGED("0A000");

        @SuppressWarnings("ImmutableEnumChecker")
        final Set<String> states;

        Retry(String... states) {
            this.states = Set.of(states);
        }
    }

    private static final Capacity CAPACITY = new Capacity(32_767, 64 << 20);
    private static final String ABORTED = "25P02";

    /** All of DISCARD ALL but the prepared statements and plans, which hold nothing of a script. */
    private static final String RESET = "CLOSE ALL; SET SESSION AUTHORIZATION DEFAULT; RESET ALL; UNLISTEN *;"
            + " SELECT pg_advisory_unlock_all(); DISCARD TEMP; DISCARD SEQUENCES; ";

    private final @Nullable String zoneSetting;
    private boolean hasBegunByStatement;
    private boolean hasSavepoint;

    /** The server sends rows in parts only inside a transaction, so this statement has one of its own. */
    private @Nullable PreparedStatement streaming;

    /** {@code zoneSetting} is null for a host's connection, whose settings a reset would lose. */
    PostgresConnection(Connection connection, ZoneId scriptZone, ZoneId sessionZone, @Nullable String zoneSetting) {
        super(connection, scriptZone, sessionZone);
        this.zoneSetting = zoneSetting;
    }

    static ZoneId zoneOf(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            ResultSet row =
                    statement.executeQuery("SELECT current_setting('TimeZone'), extract(timezone FROM now())::int");
            row.next();
            ZoneId named = row.getString(1).contains("/") ? TimeTexts.zoneNamed(row.getString(1)) : null;
            return named != null ? named : ZoneOffset.ofTotalSeconds(row.getInt(2));
        }
    }

    @Override
    public SqlText.Trace start(@Nullable SqlText first, long lastInsertId) throws SQLException {
        if (zoneSetting == null && (first == null || !first.onlyReads())) {
            run("DISCARD SEQUENCES");
        }
        return SqlText.Trace.NONE;
    }

    /** Any write may fire a trigger or advance a sequence, and a function may do anything. */
    @Override
    public SqlText.Trace traceOf(SqlText sql) {
        return super.traceOf(sql)
                .with(zoneSetting == null || sql.onlyReads() ? SqlText.Trace.NONE : SqlText.Trace.RESETTABLE);
    }

    @Override
    public boolean leavesValueToRead(SqlText sql) {
        return sql.has("NEXTVAL");
    }

    @Override
    public boolean reset() throws SQLException {
        run(RESET + zoneSetting);
        return true;
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException {
        PreparedStatement statement = super.prepare(
                bound, bound.sql().has("RETURNING") && purpose == Purpose.CHANGES ? Purpose.ROWS : purpose);
        if (purpose == Purpose.STREAM
                && !hasBegun
                && !hasBegunByStatement
                && !((PostgresText) bound.sql()).steersTransaction()) {
            connection.setAutoCommit(false);
            streaming = statement;
        }
        return statement;
    }

    @Override
    public boolean canLeaveRows() {
        return streaming == null;
    }

    /** A failure would end the whole transaction, as on no other database. So each statement there has a savepoint. */
    @Override
    public <T> T guarded(Step<T> statement) throws SQLException {
        if (!hasBegun && !hasBegunByStatement && streaming == null) {
            return statement.take();
        }
        run(hasSavepoint ? "RELEASE bt_statement; SAVEPOINT bt_statement" : "SAVEPOINT bt_statement");
        hasSavepoint = true;
        try {
            return statement.take();
        } catch (SQLException e) {
            // After a deadlock the transaction must end, to free its locks.
            if (!connection.isClosed() && !stateOf(e).startsWith("40")) {
                run("ROLLBACK TO bt_statement");
            }
            throw e;
        }
    }

    @Override
    public boolean execute(BoundStatement bound, PreparedStatement statement) throws SQLException {
        PostgresText sql = (PostgresText) bound.sql();
        if (sql.steersTransaction()) {
            return steer(sql, statement);
        }
        Set<Retry> retries = EnumSet.noneOf(Retry.class);
        while (true) {
            bind(bound, statement, retries);
            try {
                return guarded(statement::execute);
            } catch (SQLException e) {
                // A procedure may have committed a part of its work.
                if (sql.effect() == SqlText.Effect.CALLS
                        || Stream.of(Retry.values())
                                .filter(retry -> retry.states.contains(stateOf(e)))
                                .noneMatch(retries::add)) {
                    throw e;
                }
            }
        }
    }

    private boolean steer(PostgresText sql, PreparedStatement statement) throws SQLException {
        if (hasSavepoint) {
            hasSavepoint = false;
            run("RELEASE bt_statement");
        }
        if (sql.effect() != SqlText.Effect.NONE) {
            hasBegunByStatement = sql.effect() == SqlText.Effect.BEGINS;
        }
        return statement.execute();
    }

    private static void bind(BoundStatement bound, PreparedStatement statement, Set<Retry> retries)
            throws SQLException {
        for (int i = 0; i < bound.parameters().size(); i++) {
            Object value = bound.parameters().get(i);
            if (value instanceof String || value == Nil.NULL) {
                boolean isTyped = retries.contains(Retry.TYPED_TEXT) && !meetsColumn(bound, i);
                statement.setObject(i + 1, value == Nil.NULL ? null : value, isTyped ? Types.VARCHAR : Types.OTHER);
            } else if (retries.contains(Retry.UNTYPED_NUMBERS) && !(value instanceof Bytes)) {
                String text = value instanceof DateValue date
                        ? TimeTexts.boundInstant(date).toString()
                        : Values.text(BoundValues.plainNumber(value));
                statement.setObject(i + 1, text, Types.OTHER);
            } else if (value instanceof DateValue date) {
                statement.setObject(i + 1, TimeTexts.boundInstant(date).atOffset(ZoneOffset.UTC));
            } else if (value instanceof Boolean flag) {
                statement.setBoolean(i + 1, flag);
            } else {
                BoundValues.set(statement, i + 1, value);
            }
        }
    }

    private static boolean meetsColumn(BoundStatement bound, int index) {
        Placeholders roles = bound.expanded().roles();
        return roles.isStored(index) || roles.useOf(index) != Placeholders.Use.OTHER;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        super.release(bound, statement, hasFailed);
        if (statement == streaming) {
            streaming = null;
            try {
                end(!hasFailed);
            } finally {
                resumeAutoCommit();
            }
        }
    }

    @Override
    public void end(boolean commits) throws SQLException {
        hasSavepoint = false;
        super.end(commits);
    }

    @Override
    public boolean isInTransaction() throws SQLException {
        try {
            run("SELECT 1");
            return hasBegun || hasBegunByStatement;
        } catch (SQLException e) {
            if (!stateOf(e).equals(ABORTED)) {
                throw e;
            }
            hasSavepoint = false;
            hasBegunByStatement = false;
            run("ROLLBACK");
            return false;
        }
    }

    @Override
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
        int type = metadata.getColumnType(position);
        // The name costs a query of the catalog, so it is asked only where the driver's type stands for two.
        boolean isAmbiguous = type == Types.TIMESTAMP || type == Types.BIT || type == Types.DOUBLE;
        return switch (isAmbiguous ? metadata.getColumnTypeName(position) : "") {
            case "timestamptz" -> orNull(this::instant);
            case "bit", "money" -> orNull(ResultSet::getString);
            default -> super.column(metadata, position);
        };
    }

    @Override
    public Capacity capacity() {
        return CAPACITY;
    }

    @Override
    public @Nullable FailureReason reasonOf(SQLException failure) {
        return switch (stateOf(failure)) {
            case "57014", "55P03" -> FailureReason.TIMEOUT;
            default -> super.reasonOf(failure);
        };
    }

    @Override
    public @Nullable Object codeOf(SQLException failure) {
        return failure.getSQLState();
    }

    /** A statement's own cancel does nothing while more of its rows are being fetched. */
    @Override
    protected void cancel() throws SQLException {
        if (connection.isClosed()) {
            return;
        }
        Connection own = connection.unwrap(Connection.class);
        try {
            own.getClass().getMethod("cancelQuery").invoke(own);
        } catch (ReflectiveOperationException hiddenByPool) {
            super.cancel();
        }
    }
}
