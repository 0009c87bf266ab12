package dev.bt.internal.lib.mysql;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.MysqlDataSource;
import dev.bt.spi.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections with Connector/J, without registering its driver. HikariCP sets network timeouts in step, as this
 * driver needs, only for a DataSource whose class has "Mysql" in its name.
 */
final class MysqlConnector extends MysqlDataSource {
    private static final long serialVersionUID = 1;
    private static final int THREAD_END_MILLIS = 200;

    /** What the rest of this package relies on. A {@code jdbc:} URL cannot change it. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("useServerPrepStmts", "true"),
            Map.entry("cachePrepStmts", "false"),
            Map.entry("processEscapeCodesForPrepStmts", "false"),
            Map.entry("useLocalSessionState", "true"),
            Map.entry("useCursorFetch", "false"),
            Map.entry("netTimeoutForStreamingResults", "0"),
            Map.entry("tinyInt1isBit", "true"),
            Map.entry("transformedBitIsBoolean", "true"),
            Map.entry("jdbcCompliantTruncation", "false"),
            Map.entry("zeroDateTimeBehavior", "CONVERT_TO_NULL"),
            Map.entry("characterEncoding", "UTF-8"),
            Map.entry("autoReconnect", "false"),
            Map.entry("paranoid", "false"),
            Map.entry("allowMultiQueries", "false"),
            Map.entry("allowLoadLocalInfile", "false"),
            Map.entry("openTelemetry", "DISABLED"),
            Map.entry("useReadAheadInput", "false"),
            Map.entry("useUnbufferedInput", "false"));

    private record Refusal(long attemptNanos, SQLException cause) {}

    private final transient MysqlUrl target;
    private final transient KeyStores keyStores;
    private final int connectMillis;
    private transient volatile @Nullable Refusal refusal;

    MysqlConnector(MysqlUrl target, Settings settings) {
        this.target = target;
        keyStores = new KeyStores(target);
        connectMillis = settings.number(MysqlSettings.MYSQL_CONNECT_TIMEOUT_MS);
    }

    /** For the pool's own thread. */
    @Override
    public Connection getConnection() throws SQLException {
        long start = System.nanoTime();
        try {
            return open();
        } catch (SQLException e) {
            refusal = new Refusal(start, e);
            // This ends the pool's retries, whose pauses grow to 5 s. The next borrower starts a fresh attempt.
            Thread.currentThread().interrupt();
            throw e;
        }
    }

    /** How many seconds the pool waits for its thread when it shuts down. */
    @Override
    public int getLoginTimeout() {
        return 1;
    }

    /** The failure of an attempt that the pool began at that time or later. */
    @Nullable
    SQLException refusalSince(long nanos) {
        Refusal latest = refusal;
        return latest != null && latest.attemptNanos() - nanos >= 0 ? latest.cause() : null;
    }

    Connection open() throws SQLException {
        return open(connectMillis == 0 ? Long.MAX_VALUE : connectMillis);
    }

    Connection open(long timeoutMillis) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(target.driverOptions());
        properties.putAll(keyStores.driverOptions());
        properties.putAll(FIXED);
        String timeout = Long.toString(Math.max(1, Math.min(timeoutMillis, Integer.MAX_VALUE)));
        properties.setProperty("connectTimeout", timeout);
        properties.setProperty("socketTimeout", timeout);
        Connection connection = mysqlDriver.connect("jdbc:mysql://" + target.address() + "/", properties);
        try {
            configure(connection);
            connection.setNetworkTimeout(Runnable::run, 0);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Sets up the session of a connection that is new or has been reset. */
    void configure(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET autocommit = 1, time_zone = '" + target.timeZone() + "',"
                    + " sql_mode = CONCAT(@@sql_mode, ',PIPES_AS_CONCAT,NO_ENGINE_SUBSTITUTION')");
        }
    }

    void deleteKeyStores() {
        keyStores.delete();
    }

    /** The driver starts a thread that would keep a webapp's class loader. A driver that webapps share keeps it. */
    static void stopDriverThread() {
        ClassLoader own = MysqlConnector.class.getClassLoader();
        if (MysqlDataSource.class.getClassLoader() != own) {
            return;
        }
        AbandonedConnectionCleanupThread.uncheckedShutdown();
        for (int i = 0; i < THREAD_END_MILLIS && AbandonedConnectionCleanupThread.isAlive(); i++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }
}
