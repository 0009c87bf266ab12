package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Pools;
import dev.bt.internal.value.BtObject;
import java.sql.SQLException;
import java.util.Locale;

/** One engine's pools of database connections. */
public final class SqlService implements AutoCloseable {
    private static final String JNDI = "jndi:";

    private final Platform platform;
    private final PoolSettings settings;
    private final Pools<String, ConnectionSource> pools;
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

    BorrowedConnection borrow(Database database, Call call) {
        Pools<String, ConnectionSource>.Lease lease =
                pools.lease(database.url(), () -> sourceOf(database.dialect(), database.url()));
        try {
            BorrowedConnection borrowed = lease.pool().borrow(call);
            borrowed.afterClose(lease::close);
            return borrowed;
        } catch (SQLException e) {
            String place = lease.pool().place();
            lease.close();
            call.check();
            throw SqlFailures.ofConnecting(e, place, call);
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    private ConnectionSource sourceOf(Dialect dialect, String url) {
        if (url.startsWith(JNDI)) {
            return new JndiSource(url.substring(JNDI.length()), dialect, settings);
        }
        Connector connector = dialect.connector(url, settings);
        return pools.isEnabled()
                ? new PooledSource(connector, settings, "bt-" + dialect.name().toLowerCase(Locale.ROOT), platform)
                : new DirectSource(connector, settings);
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
    }
}
