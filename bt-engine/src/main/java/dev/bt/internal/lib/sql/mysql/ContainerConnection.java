package dev.bt.internal.lib.sql.mysql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.lib.sql.core.BoundStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A connection of the container's pool, for the length of one loan. */
final class ContainerConnection extends MysqlConnection {
    private static final int RETRY_MILLIS = 50;

    private final @Nullable ContainerDriver driver;
    private final Cache<Connection, ServerFacts> knownFacts;
    private volatile @Nullable Statement running;

    private ContainerConnection(
            Connection connection,
            @Nullable ContainerDriver driver,
            StoredCode storedCode,
            Cache<Connection, ServerFacts> knownFacts) {
        super(connection, storedCode);
        this.driver = driver;
        this.knownFacts = knownFacts;
    }

    static Factory factoryFor(DataSource pool) {
        // JDBC has no way to retire the idle connections of another's pool.
        StoredCode storedCode = new StoredCode(() -> {});
        List<Class<?>> driverTypes = ContainerDriver.typesNear(pool);
        Cache<Connection, ServerFacts> knownFacts =
                Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();
        return connection -> new ContainerConnection(
                connection, ContainerDriver.beneath(connection, driverTypes), storedCode, knownFacts);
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
    public PreparedStatement prepare(BoundStatement bound, boolean wantsKeys) throws SQLException {
        boolean hasValues = !bound.parameters().isEmpty();
        if (driver != null && hasValues) {
            return driver.prepareOnServer(bound.text());
        }
        // The pool or its driver may cache statements by their text, and must not mix types.
        String sql = hasValues ? "/* " + BoundTypes.of(bound.parameters()) + " */ " + bound.text() : bound.text();
        PreparedStatement statement = wantsKeys
                ? connection.prepareStatement(sql, Statement.RETURN_GENERATED_KEYS)
                : connection.prepareStatement(sql);
        running = statement;
        return statement;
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
    public ColumnReader column(ResultSetMetaData metadata, int position) throws SQLException {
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
