package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of one pool's statements may run a trigger or stored function, and so leave anything on their connection.
 * The server's session tracking cannot stand in for this: it misses locks, and on MariaDB what a failure leaves.
 */
final class StoredCode {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A server with so many objects that listing them is slow is asked less often. */
    private static final int FRESH_PER_READING = 20;

    private record Reading(Catalog catalog, long startNanos, long freshNanos) {}

    private final Runnable retireConnections;
    private final AtomicInteger readers = new AtomicInteger();
    private volatile @Nullable Reading latest;
    private volatile long changedNanos = System.nanoTime();

    /** @param retireConnections is run when the catalog has changed, since new code may have run unnoticed */
    StoredCode(Runnable retireConnections) {
        this.retireConnections = retireConnections;
    }

    /** Reads the catalog again if that is due, and tells whether it has changed. */
    boolean refresh(Connection connection) throws SQLException {
        Reading known = latest;
        long now = System.nanoTime();
        if (known != null && isCurrent(known, now)) {
            return false;
        }
        readers.incrementAndGet();
        try {
            Catalog catalog = read(connection);
            boolean hasChanged = known != null && !known.catalog().equals(catalog);
            if (hasChanged) {
                retireConnections.run();
            }
            latest = new Reading(catalog, now, Math.max(FRESH_NANOS, FRESH_PER_READING * (System.nanoTime() - now)));
            return hasChanged;
        } finally {
            readers.decrementAndGet();
        }
    }

    /** In a busy pool one borrower reads, and the others go on with a reading that has only just aged. */
    private boolean isCurrent(Reading reading, long now) {
        return reading.startNanos() - changedNanos > 0
                && now - reading.startNanos() < reading.freshNanos() * (readers.get() > 0 ? 2 : 1);
    }

    private static Catalog read(Connection connection) throws SQLException {
        try {
            return Catalog.read(connection);
        } catch (SQLException e) {
            if (SqlFailures.breaksConnection(e) || connection.isClosed()) {
                throw e;
            }
            ScriptRuntime.log().log(Level.DEBUG, "A MySQL server does not list its stored code", e);
            return Catalog.UNKNOWN;
        }
    }

    /** Records that a script has changed the catalog. */
    void expire() {
        changedNanos = System.nanoTime();
    }

    boolean mayRunIn(MysqlText sql) {
        Reading known = latest;
        return known == null || sql.leadsToCodeIn(known.catalog());
    }

    boolean advancesSequence(MysqlText sql) {
        Reading known = latest;
        return known != null && known.catalog().advancesSequence(sql);
    }
}
