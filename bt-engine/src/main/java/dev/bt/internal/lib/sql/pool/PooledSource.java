package dev.bt.internal.lib.sql.pool;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** A HikariCP pool. */
public final class PooledSource implements ConnectionSource {
    /** How often a waiting borrower looks at its deadline and at the pool's attempts to connect. */
    private static final long SLICE_MILLIS = 25;

    private static final long VALIDATION_MILLIS = 1000;
    private static final long HIKARI_LEAST_IDLE_MILLIS = 10_000;

    private final Connector connector;
    private final PoolSettings settings;
    private final boolean isLocal;
    private final HikariPool pool;

    /** One for each connection, so that scripts wait in the order in which they came, and without polling. */
    private final Semaphore turns;

    private final DialectConnection.Factory factory;
    private final Map<Connection, DialectConnection> open = new ConcurrentHashMap<>();

    public PooledSource(Connector connector, PoolSettings settings, String name, Platform platform) {
        this.connector = connector;
        this.settings = settings;
        isLocal = connector.isLocal();
        int least = settings.minConnections();
        int most = settings.maxConnections();
        int idleMillis = settings.idleMillis();
        turns = new Semaphore(most, true);
        HikariConfig config = configOf(connector, name, platform);
        config.setMinimumIdle(least);
        config.setMaximumPoolSize(most);
        config.setIdleTimeout(idleMillis == 0 || least == most ? 0 : Math.max(idleMillis, HIKARI_LEAST_IDLE_MILLIS));
        config.validate();
        pool = new HikariPool(config);
        factory = connector.pooled(pool::softEvictConnections);
    }

    private static HikariConfig configOf(Connector connector, String name, Platform platform) {
        HikariConfig config = new HikariConfig();
        config.setPoolName(name);
        config.setDataSource(connector);
        config.setThreadFactory(work -> platform.newThread(name + "-pool", work));
        config.setMaxLifetime(0);
        config.setKeepaliveTime(0);
        config.setValidationTimeout(VALIDATION_MILLIS);
        config.setInitializationFailTimeout(-1);
        return config;
    }

    /** A pool for Java code, whose connections no script ever gets. */
    public static DataSource forJava(Connector connector, String name, Platform platform) {
        HikariConfig config = configOf(connector, name, platform);
        config.setMinimumIdle(0);
        config.setConnectionInitSql(connector.setUpForJava());
        return new HikariDataSource(config);
    }

    /** Closes what {@link #forJava} has given, and its connector. */
    public static void closeForJava(DataSource pool) {
        HikariDataSource own = (HikariDataSource) pool;
        own.close();
        ((Connector) own.getDataSource()).close();
    }

    @Override
    public BorrowedConnection borrow(Call call, SqlFace face) throws SQLException {
        awaitTurn(call, face);
        Connection proxy = null;
        try {
            proxy = await(call, face);
            Connection lent = proxy;
            Connection connection = proxy.unwrap(Connection.class);
            return new BorrowedConnection(
                    connection, dialectOf(connection), face, isLocal, state -> takeBack(lent, state));
        } catch (SQLException | RuntimeException | Error e) {
            if (proxy != null) {
                pool.evictConnection(proxy);
            }
            turns.release();
            throw e;
        }
    }

    private void takeBack(Connection proxy, BorrowedConnection.State state) throws SQLException {
        try {
            if (state == BorrowedConnection.State.REUSABLE) {
                proxy.close();
                return;
            }
            pool.evictConnection(proxy);
            if (state == BorrowedConnection.State.DROPPED) {
                // Whatever ended this connection has probably ended the others too.
                pool.softEvictConnections();
            }
        } finally {
            turns.release();
        }
    }

    private void awaitTurn(Call call, SqlFace face) {
        if (!turns.hasQueuedThreads() && turns.tryAcquire()) {
            return;
        }
        // However quick the statement is, those ahead of it may not be.
        call.run().deadline().announceWait();
        try (InterruptibleWait wait = new InterruptibleWait(call, settings.waitLimitMillis())) {
            try {
                turns.acquire();
            } catch (InterruptedException e) {
                call.check();
                throw wait.hasRunOut()
                        ? SqlFailures.ofWaiting(settings, place(), face)
                        : call.run().deadline().interrupted();
            }
        }
    }

    private Connection await(Call call, SqlFace face) throws SQLException {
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
                    throw SqlFailures.ofWaiting(settings, place(), face);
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
