package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Opens connections with Connector/J, without registering its driver. HikariCP sets network timeouts in step, as this
 * driver needs, only for a DataSource whose class has "Mysql" in its name.
 */
final class MysqlConnector extends Connector {
    private static final int THREAD_END_MILLIS = 200;
    private static final int UNKNOWN_ZONE = 1298;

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
            Map.entry("characterSetResults", "UTF-8"),
            Map.entry("useOldAliasMetadataBehavior", "true"),
            Map.entry("autoReconnect", "false"),
            Map.entry("paranoid", "false"),
            Map.entry("allowMultiQueries", "false"),
            Map.entry("allowLoadLocalInfile", "false"),
            Map.entry("openTelemetry", "DISABLED"),
            Map.entry("useReadAheadInput", "false"),
            Map.entry("useUnbufferedInput", "false"));

    private final MysqlUrl target;
    private final int cacheCapacity;
    private final KeyStores keyStores;
    private final DeclaredColumns columns = MysqlConnection.newDeclaredColumns();
    private final ZoneId scriptZone;

    /** The URL's, or else the script's. Null for a name that only the server knows. */
    private final @Nullable ZoneId zone;

    private volatile boolean lacksZoneTables;

    MysqlConnector(MysqlUrl target, PoolSettings settings) {
        super(settings);
        this.target = target;
        scriptZone = settings.scriptZone();
        String zoneName = target.timeZone();
        zone = zoneName == null ? scriptZone : TimeTexts.zoneNamed(zoneName);
        cacheCapacity = target.statementCacheCapacity();
        keyStores = new KeyStores(target);
    }

    @Override
    public DialectConnection.Factory pooled(Runnable retireConnections) {
        StoredCode storedCode = new StoredCode(retireConnections);
        return connection -> new OwnConnection(connection, this, cacheCapacity, storedCode, columns);
    }

    @Override
    public DialectConnection.Factory unpooled() {
        return connection -> new OwnConnection(connection, this, 0, null, columns);
    }

    @Override
    public Connection open(long timeoutMillis) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(target.driverOptions());
        properties.putAll(keyStores.driverOptions());
        properties.putAll(FIXED);
        String timeout = Long.toString(Math.max(1, Math.min(timeoutMillis, Integer.MAX_VALUE)));
        properties.setProperty("connectTimeout", timeout);
        properties.setProperty("socketTimeout", timeout);
        Connection connection =
                new NonRegisteringDriver().connect("jdbc:mysql://" + target.address() + "/", properties);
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
        boolean usesOffset = lacksZoneTables;
        try (Statement statement = connection.createStatement()) {
            // The server's usual minute is too short for a script that does slow work with each row.
            statement.execute("SET " + zoneSetting(sessionZone()) + ", autocommit = 1, net_write_timeout = 3600, "
                    + MysqlConnection.RESULTS_IN_UTF8
                    + ", sql_mode = CONCAT(@@sql_mode, ',PIPES_AS_CONCAT,NO_ENGINE_SUBSTITUTION')");
        } catch (SQLException e) {
            if (e.getErrorCode() != UNKNOWN_ZONE || usesOffset || zone == null) {
                throw e;
            }
            lacksZoneTables = true;
            configure(connection);
        }
    }

    /** What a session's zone should be now. */
    private @Nullable ZoneId sessionZone() {
        return zone != null && lacksZoneTables ? zone.getRules().getOffset(Instant.now()) : zone;
    }

    String zoneSetting(@Nullable ZoneId session) {
        return "time_zone = '"
                + (session == null ? target.timeZone() : session.equals(ZoneOffset.UTC) ? "+00:00" : session.getId())
                + "'";
    }

    SessionZones zones(ServerFacts facts) {
        return zone == null
                ? facts.zones(scriptZone)
                : new SessionZones(scriptZone, zone, Objects.requireNonNull(sessionZone()));
    }

    boolean lacksZoneTables() {
        return lacksZoneTables;
    }

    @Override
    public String place() {
        return Objects.requireNonNullElse(target.option("socket"), target.address());
    }

    @Override
    public void close() {
        keyStores.delete();
    }

    /** The driver starts a thread that would keep a webapp's class loader. A driver that webapps share keeps it. */
    static void stopDriverThread() {
        ClassLoader own = MysqlConnector.class.getClassLoader();
        if (NonRegisteringDriver.class.getClassLoader() != own) {
            return;
        }
        AbandonedConnectionCleanupThread.uncheckedShutdown();
        for (int i = 0; i < THREAD_END_MILLIS && AbandonedConnectionCleanupThread.isAlive(); i++) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
    }
}
