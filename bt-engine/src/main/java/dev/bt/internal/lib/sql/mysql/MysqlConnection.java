package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.core.BoundStatement;
import dev.bt.internal.lib.sql.core.BoundValues;
import dev.bt.internal.lib.sql.core.DialectConnection;
import dev.bt.internal.lib.sql.core.SqlText;
import dev.bt.internal.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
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
    private volatile @Nullable ServerFacts facts;

    /** @param storedCode null if nobody will use the connection afterwards */
    MysqlConnection(Connection connection, @Nullable StoredCode storedCode) {
        this.connection = connection;
        this.storedCode = storedCode;
    }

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
    public final void bind(BoundStatement bound, PreparedStatement statement) throws SQLException {
        Placeholders roles = null;
        for (int i = 0; i < bound.parameters().size(); i++) {
            Object value = bound.parameters().get(i);
            if (value instanceof Number number) {
                roles = roles != null ? roles : MysqlText.of(bound.text()).roles();
                value = fitted(number, roles.useOf(i), statement, i + 1);
            }
            BoundValues.set(statement, i + 1, value);
        }
    }

    /** The server would read text as a number to compare it with one, and any word as 0. */
    private Object fitted(Number number, Placeholders.Use use, PreparedStatement statement, int position)
            throws SQLException {
        Object plain = number instanceof Double && number.doubleValue() == (double) number.longValue()
                ? (Object) number.longValue()
                : number;
        return switch (use) {
            case COUNT -> plain;
            case COMPARED ->
                tellsParameterTypes() && BoundTypes.expectsText(statement, position) ? Values.text(plain) : number;
            case OTHER -> number;
        };
    }

    @Override
    public final void release(BoundStatement bound, PreparedStatement statement, boolean hasFailed)
            throws SQLException {
        if (storedCode != null && MysqlText.of(bound.sql()).changesStoredCode()) {
            storedCode.expire();
        }
        recycle(bound, statement, hasFailed);
    }

    /** Without this the server would know of no transaction until a table is used. */
    @Override
    public final void begin() throws SQLException {
        execute("START TRANSACTION");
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
