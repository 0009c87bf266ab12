package dev.bt.internal.lib.sql.mysql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A connection of the container's pool, for the length of one loan. */
final class ContainerConnection extends MysqlConnection {
    private static final int RETRY_MILLIS = 50;

    private final @Nullable ContainerDriver driver;
    private final Cache<Connection, ServerFacts> knownFacts;
    private final ZoneId scriptZone;
    private volatile @Nullable Statement running;

    private ContainerConnection(
            Connection connection,
            @Nullable ContainerDriver driver,
            StoredCode storedCode,
            Cache<Connection, ServerFacts> knownFacts,
            DeclaredColumns columns,
            ZoneId scriptZone) {
        super(connection, storedCode, columns);
        this.scriptZone = scriptZone;
        this.driver = driver;
        this.knownFacts = knownFacts;
    }

    static Factory factoryFor(DataSource pool, ZoneId scriptZone) {
        DeclaredColumns columns = newDeclaredColumns();
        // JDBC has no way to retire the idle connections of another's pool.
        StoredCode storedCode = new StoredCode(() -> {});
        List<Class<?>> driverTypes = ContainerDriver.typesNear(pool);
        Cache<Connection, ServerFacts> knownFacts =
                Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();
        return connection -> new ContainerConnection(
                connection,
                ContainerDriver.beneath(connection, driverTypes),
                storedCode,
                knownFacts,
                columns,
                scriptZone);
    }

    @Override
    ServerFacts setUp() throws SQLException {
        execute("SET " + RESULTS_IN_UTF8);
        if (driver == null) {
            return ServerFacts.of(connection);
        }
        ServerFacts facts = knownFacts.getIfPresent(driver.connection());
        // A driver that reconnects keeps its object.
        if (facts == null || facts.connectionId() != driver.connectionId()) {
            facts = ServerFacts.of(connection);
            knownFacts.put(driver.connection(), facts);
        }
        return facts;
    }

    @Override
    public PreparedStatement prepare(BoundStatement bound, Purpose purpose) throws SQLException {
        boolean hasValues = !bound.parameters().isEmpty();
        if (driver != null && hasValues) {
            return streamed(driver.prepareOnServer(bound.text()), purpose);
        }
        // The pool or its driver may cache statements by their text, and must not mix types.
        String sql = hasValues ? "/* " + BoundTypes.of(bound.parameters()) + " */ " + bound.text() : bound.text();
        PreparedStatement statement = purpose == Purpose.CHANGES
                ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                : connection.prepareStatement(sql);
        running = statement;
        return streamed(statement, purpose);
    }

    /** Connector/J streams only with a fetch size that other drivers refuse. */
    private PreparedStatement streamed(PreparedStatement statement, Purpose purpose) throws SQLException {
        if (purpose == Purpose.STREAM) {
            statement.setFetchSize(driver != null ? Integer.MIN_VALUE : 1);
        }
        return statement;
    }

    @Override
    SessionZones zones(ServerFacts facts) {
        return facts.zones(scriptZone);
    }

    @Override
    boolean tellsParameterTypes() {
        return driver != null;
    }

    @Override
    void recycle(BoundStatement bound, PreparedStatement statement, boolean hasFailed) throws SQLException {
        running = null;
        statement.close();
    }

    @Override
    MysqlColumn kindOf(ResultSetMetaData metadata, int position) throws SQLException {
        return MysqlColumn.of(metadata, position, true);
    }

    @Override
    public String tableOf(ResultSetMetaData metadata, int position) throws SQLException {
        return ContainerDriver.aliasOf(metadata, position);
    }

    @Override
    public void stop(BooleanSupplier isClosed) throws SQLException, InterruptedException {
        if (driver != null) {
            kill(driver::openAnother);
            return;
        }
        // A cancel that comes before its statement has started is lost, so it is repeated.
        while (!isClosed.getAsBoolean()) {
            Statement statement = running;
            if (statement != null) {
                statement.cancel();
            }
            Thread.sleep(RETRY_MILLIS);
        }
    }

    @Override
    public boolean reset() {
        return false;
    }
}
