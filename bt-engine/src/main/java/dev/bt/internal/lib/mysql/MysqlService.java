package dev.bt.internal.lib.mysql;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.client.Pools;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Fault;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One engine's databases. */
public final class MysqlService implements AutoCloseable {
    static final String KIND = "mysql";

    private static final String JNDI = "jndi:";

    private final Platform platform;
    private final Pools<String, Source> pools;
    private final TransactionCounters transactions = new TransactionCounters();
    private volatile boolean hasLoadedDriver;

    private MysqlService(Platform platform) {
        this.platform = platform;
        Settings settings = platform.settings();
        pools = new Pools<>(
                settings.isOn(MysqlSettings.MYSQL_POOL),
                settings.number(MysqlSettings.MYSQL_POOL_LIMIT),
                settings.number(MysqlSettings.MYSQL_POOL_IDLE_TTL_MS),
                settings.number(MysqlSettings.MYSQL_SLOW_MS));
    }

    static MysqlService of(Platform platform) {
        return platform.service(MysqlService.class, MysqlService::new);
    }

    TransactionCounters transactions() {
        return transactions;
    }

    /** Does one call of a script, under the query timeout. */
    <T> T call(Run run, Function<Call, T> work) {
        Call call = new Call(run, KIND, platform.settings().number(MysqlSettings.MYSQL_QUERY_TIMEOUT_MS));
        try {
            return call.perform(work);
        } finally {
            pools.reportIfSlow(call, () -> "MySQL");
        }
    }

    /**
     * Works on a borrowed connection, which goes back unless the work {@linkplain Link#keep keeps} it. A pool trusts
     * a connection that was used a moment ago, so work that changes nothing gets a second one if the first is dead.
     *
     * @param sql null for the start of a transaction
     */
    <T> T onNewLink(String url, Call call, @Nullable Sql sql, Link.Work<T> work) {
        for (boolean mayRepeat = sql == null || sql.onlyReads(); ; mayRepeat = false) {
            Link link = borrow(url, call);
            try {
                return link.use(call, sql, borrowed -> {
                    borrowed.learnStoredCode();
                    return work.on(borrowed);
                });
            } catch (Thrown failure) {
                // A SELECT that calls a stored function may have written.
                if (!mayRepeat || !link.isLost() || !link.isTraceless()) {
                    throw failure;
                }
                call.check();
            } finally {
                if (!link.isKept() || link.isLost()) {
                    link.close();
                }
            }
        }
    }

    private Link borrow(String url, Call call) {
        Pools<String, Source>.Lease lease = pools.lease(url, () -> sourceOf(url));
        try {
            Link link = lease.pool().borrow(call);
            link.afterClose(lease::close);
            return link;
        } catch (SQLException e) {
            lease.close();
            call.check();
            throw Failures.ofConnecting(e, call);
        } catch (RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    private Source sourceOf(String url) {
        if (url.startsWith(JNDI)) {
            return new JndiSource(url.substring(JNDI.length()));
        }
        try {
            Class.forName("com.mysql.cj.jdbc.MysqlDataSource", false, MysqlService.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new Fault("mysql needs MySQL Connector/J: add mysql-connector-j.jar (com.mysql:mysql-connector-j)"
                    + " to WEB-INF/lib or the class path");
        }
        MysqlUrl parsed = MysqlUrl.parse(url);
        hasLoadedDriver = true;
        return pools.isEnabled() ? new PooledSource(parsed, platform) : new DirectSource(parsed, platform);
    }

    /** The section {@code mysql} of {@code BT.stats()}. */
    public static BtObject stats(Platform platform) {
        MysqlService service = of(platform);
        long connections = 0;
        long idle = 0;
        for (Source source : service.pools.shared()) {
            connections += source.connections();
            idle += source.idleConnections();
        }
        Settings settings = platform.settings();
        BtObject config = new BtObject()
                .put("enabled", settings.value(MysqlSettings.MYSQL_POOL))
                .put("pool_limit", settings.value(MysqlSettings.MYSQL_POOL_LIMIT))
                .put("min_connections", settings.value(MysqlSettings.MYSQL_POOL_MIN_CONNECTIONS))
                .put("max_connections", settings.value(MysqlSettings.MYSQL_POOL_MAX_CONNECTIONS))
                .put("idle_ttl_ms", settings.value(MysqlSettings.MYSQL_POOL_IDLE_TTL_MS))
                .put("connect_timeout_ms", settings.value(MysqlSettings.MYSQL_CONNECT_TIMEOUT_MS))
                .put("query_timeout_ms", settings.value(MysqlSettings.MYSQL_QUERY_TIMEOUT_MS))
                .put("slow_ms", settings.value(MysqlSettings.MYSQL_SLOW_MS));
        BtObject sizes = new BtObject().put("connections", connections).put("idle_connections", idle);
        return service.transactions.addTo(service.pools.stats(sizes)).put("config", config);
    }

    @Override
    public void close() {
        pools.close();
        if (hasLoadedDriver) {
            MysqlConnector.stopDriverThread();
        }
    }
}
