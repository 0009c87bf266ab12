package dev.bt.internal.lib.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.spi.Settings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A HikariCP pool. */
final class PooledSource implements Source {
    /** How often a waiting borrower looks at its deadline and at the pool's attempts to connect. */
    private static final long SLICE_MILLIS = 25;

    private static final long VALIDATION_MILLIS = 1000;
    private static final long HIKARI_LEAST_IDLE_MILLIS = 10_000;

    private final MysqlConnector connector;
    private final HikariPool pool;
    private final StoredCode storedCode;
    private final int cacheCapacity;
    private final Map<Connection, StatementCache> caches = new ConcurrentHashMap<>();

    PooledSource(MysqlUrl url, Platform platform) {
        Settings settings = platform.settings();
        connector = new MysqlConnector(url, settings);
        cacheCapacity = url.statementCacheCapacity();
        int least = settings.number(MysqlSettings.MYSQL_POOL_MIN_CONNECTIONS);
        int most = settings.number(MysqlSettings.MYSQL_POOL_MAX_CONNECTIONS);
        int idleMillis = settings.number(MysqlSettings.MYSQL_POOL_IDLE_TTL_MS);
        HikariConfig config = new HikariConfig();
        config.setPoolName("bt-mysql");
        config.setDataSource(connector);
        config.setThreadFactory(work -> platform.newThread("bt-mysql-pool", work));
        config.setMinimumIdle(least);
        config.setMaximumPoolSize(most);
        config.setIdleTimeout(idleMillis == 0 || least == most ? 0 : Math.max(idleMillis, HIKARI_LEAST_IDLE_MILLIS));
        config.setMaxLifetime(0);
        config.setKeepaliveTime(0);
        config.setValidationTimeout(VALIDATION_MILLIS);
        config.setInitializationFailTimeout(-1);
        config.validate();
        pool = new HikariPool(config);
        storedCode = new StoredCode(pool::softEvictConnections);
    }

    @Override
    public Link borrow(Call call) throws SQLException {
        Connection proxy = await(call);
        Connection connection = proxy.unwrap(JdbcConnection.class);
        return new DriverLink(connection, connector, cacheOf(connection), storedCode) {
            @Override
            void giveBack(boolean isReusable) throws SQLException {
                if (isReusable) {
                    proxy.close();
                    return;
                }
                pool.evictConnection(proxy);
                if (wasDropped()) {
                    // Whatever ended this connection has probably ended the others too.
                    pool.softEvictConnections();
                }
            }
        };
    }

    private Connection await(Call call) throws SQLException {
        long start = System.nanoTime();
        while (true) {
            try {
                return pool.getConnection(SLICE_MILLIS);
            } catch (SQLTransientConnectionException stillNone) {
                call.check();
                SQLException refusal = connector.refusalSince(start);
                if (refusal != null && pool.getTotalConnections() == 0) {
                    throw refusal;
                }
                if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= Source.patienceMillis(call)) {
                    throw Source.outOfPatience(call);
                }
            }
        }
    }

    private StatementCache cacheOf(Connection connection) throws SQLException {
        StatementCache cache = caches.get(connection);
        if (cache == null) {
            // The pool does not tell when it closes a connection, but it then opens another.
            for (Connection known : List.copyOf(caches.keySet())) {
                if (known.isClosed()) {
                    caches.remove(known);
                }
            }
            cache = new StatementCache(cacheCapacity);
            caches.put(connection, cache);
        }
        return cache;
    }

    @Override
    public int connections() {
        return pool.getTotalConnections();
    }

    @Override
    public int idleConnections() {
        return pool.getIdleConnections();
    }

    @Override
    public void close() {
        try {
            pool.shutdown();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connector.deleteKeyStores();
    }
}
