package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Pools;
import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.ConnectionSource;
import dev.bt.internal.lib.sql.pool.DirectSource;
import dev.bt.internal.lib.sql.pool.HostSource;
import dev.bt.internal.lib.sql.pool.PooledSource;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.value.BtObject;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One engine's pools of database connections. */
public final class SqlService implements AutoCloseable {
    public static final String JNDI = "jndi:";

    /** Stands for the URL of the host's DataSource. */
    public static final String HOST = "host:";

    private record Key(Dialect dialect, String url) {}

    private final Platform platform;
    private final PoolSettings settings;
    private final Pools<Key, ConnectionSource> pools;
    private final Set<Dialect> driversUsed = ConcurrentHashMap.newKeySet();
    private final Map<Key, DataSource> poolsForJava = new ConcurrentHashMap<>();
    private final TransactionCounters transactions = new TransactionCounters();

    public SqlService(Platform platform, PoolSettings settings) {
        this.platform = platform;
        this.settings = settings;
        pools = new Pools<>(settings.isPooled(), settings.poolLimit(), settings.idleMillis(), settings.slowMillis());
    }

    PoolSettings settings() {
        return settings;
    }

    TransactionCounters transactions() {
        return transactions;
    }

    void reportIfSlow(Call call, Dialect dialect) {
        pools.reportIfSlow(call, dialect::name);
    }

    BorrowedConnection borrow(Database database, boolean isPooled, Call call) {
        Key key = new Key(database.dialect(), database.url());
        Pools<Key, ConnectionSource>.Lease lease = isPooled
                ? pools.lease(key, () -> sourceOf(key))
                : pools.bypass(() -> new DirectSource(key.dialect.connector(key.url, settings), settings));
        try {
            BorrowedConnection borrowed = lease.pool().borrow(call, database.face());
            borrowed.afterClose(lease::close);
            return borrowed;
        } catch (SQLException e) {
            String place = lease.pool().place();
            lease.close();
            call.check();
            throw SqlFailures.ofConnecting(e, place, database.face());
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    private ConnectionSource sourceOf(Key key) {
        HostSource host = hostSourceOf(key);
        if (host != null) {
            return host;
        }
        Connector connector = connectorOf(key);
        return pools.isEnabled()
                ? new PooledSource(connector, settings, nameOf(key), platform)
                : new DirectSource(connector, settings);
    }

    private @Nullable HostSource hostSourceOf(Key key) {
        if (key.url.startsWith(JNDI)) {
            return HostSource.named(key.url.substring(JNDI.length()), key.dialect, settings);
        }
        DataSource host = key.url.equals(HOST) ? platform.startedService(DataSource.class) : null;
        return host == null ? null : new HostSource("the host's DataSource", host, key.dialect, settings);
    }

    private Connector connectorOf(Key key) {
        Connector connector = key.dialect.connector(key.url, settings);
        driversUsed.add(key.dialect);
        return connector;
    }

    private static String nameOf(Key key) {
        return "bt-" + key.dialect.name().toLowerCase(Locale.ROOT);
    }

    /** Plain JDBC connections to the database, for Java libraries. The engine closes it. */
    public DataSource dataSource(Database database) {
        Key key = new Key(database.dialect(), database.url());
        HostSource host = hostSourceOf(key);
        return host != null
                ? host.dataSource()
                : poolsForJava.computeIfAbsent(
                        key, first -> PooledSource.forJava(connectorOf(key), nameOf(key) + "-java", platform));
    }

    /** The counters and the settings, for {@code BT.stats()}. */
    public BtObject stats() {
        long connections = 0;
        long idle = 0;
        for (ConnectionSource source : pools.shared()) {
            connections += source.connections();
            idle += source.idleConnections();
        }
        BtObject config = new BtObject()
                .put("enabled", settings.isPooled())
                .put("pool_limit", (long) settings.poolLimit())
                .put("min_connections", (long) settings.minConnections())
                .put("max_connections", (long) settings.maxConnections())
                .put("idle_ttl_ms", (long) settings.idleMillis())
                .put("connect_timeout_ms", (long) settings.connectMillis())
                .put("query_timeout_ms", (long) settings.queryMillis())
                .put("slow_ms", (long) settings.slowMillis());
        BtObject sizes = new BtObject().put("connections", connections).put("idle_connections", idle);
        return transactions.addTo(pools.stats(sizes)).put("config", config);
    }

    @Override
    public void close() {
        pools.close();
        poolsForJava.values().forEach(pool -> PooledSource.closeForJava(pool));
        driversUsed.forEach(Dialect::releaseDriver);
    }
}
