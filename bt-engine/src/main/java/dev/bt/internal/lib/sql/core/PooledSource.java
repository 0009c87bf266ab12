package dev.bt.internal.lib.sql.core;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** A HikariCP pool. */
final class PooledSource implements ConnectionSource {
    /** How often a waiting borrower looks at its deadline and at the pool's attempts to connect. */
    private static final long SLICE_MILLIS = 25;

    private static final long VALIDATION_MILLIS = 1000;
    private static final long HIKARI_LEAST_IDLE_MILLIS = 10_000;

    private final Connector connector;
    private final PoolSettings settings;
    private final HikariPool pool;
    private final DialectConnection.Factory factory;
    private final Map<Connection, DialectConnection> open = new ConcurrentHashMap<>();

    PooledSource(Connector connector, PoolSettings settings, String name, Platform platform) {
        this.connector = connector;
        this.settings = settings;
        int least = settings.minConnections();
        int most = settings.maxConnections();
        int idleMillis = settings.idleMillis();
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setDataSource(connector);
        config.setThreadFactory(work -> platform.newThread(name + "-pool", work));
        config.setMinimumIdle(least);
        config.setMaximumPoolSize(most);
        config.setIdleTimeout(idleMillis == 0 || least == most ? 0 : Math.max(idleMillis, HIKARI_LEAST_IDLE_MILLIS));
        config.setMaxLifetime(0);
        config.setKeepaliveTime(0);
        config.setValidationTimeout(VALIDATION_MILLIS);
        config.setInitializationFailTimeout(-1);
        config.validate();
        pool = new HikariPool(config);
        factory = connector.pooled(pool::softEvictConnections);
    }

    @Override
    public BorrowedConnection borrow(Call call) throws SQLException {
        Connection proxy = await(call);
        Connection connection = proxy.unwrap(Connection.class);
        return new BorrowedConnection(connection, dialectOf(connection), state -> {
            if (state == BorrowedConnection.State.REUSABLE) {
                proxy.close();
                return;
            }
            pool.evictConnection(proxy);
            if (state == BorrowedConnection.State.DROPPED) {
                // Whatever ended this connection has probably ended the others too.
                pool.softEvictConnections();
            }
        });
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
                if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= settings.connectLimitMillis()) {
                    throw settings.connectTimedOut(call, place());
                }
            }
        }
    }

    private DialectConnection dialectOf(Connection connection) throws SQLException {
        DialectConnection dialect = open.get(connection);
        if (dialect == null) {
            // The pool does not tell when it closes a connection, but it then opens another.
            for (Connection known : List.copyOf(open.keySet())) {
                if (known.isClosed()) {
                    open.remove(known);
                }
            }
            dialect = factory.of(connection);
            open.put(connection, dialect);
        }
        return dialect;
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
    public String place() {
        return connector.place();
    }

    @Override
    public void close() {
        try {
            pool.shutdown();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        connector.close();
    }
}
