package dev.bt.lib.mysql;

import dev.bt.runtime.Platform;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Knows which of one pool's statements may run a trigger or stored function, and so leave anything on their connection.
 * The server's session tracking cannot stand in for this: it reports no lock, and nothing of a statement that fails.
 */
final class StoredCode {
    private static final long FRESH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Reading(Catalog catalog, long startNanos) {}

    private final Runnable retireConnections;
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
        if (known != null && now - known.startNanos() < FRESH_NANOS && known.startNanos() - changedNanos > 0) {
            return false;
        }
        Catalog catalog = read(connection);
        boolean hasChanged = known != null && !known.catalog().equals(catalog);
        if (hasChanged) {
            retireConnections.run();
        }
        latest = new Reading(catalog, now);
        return hasChanged;
    }

    private static Catalog read(Connection connection) throws SQLException {
        try {
            return Catalog.read(connection);
        } catch (SQLException e) {
            if (Failures.breaksConnection(e) || connection.isClosed()) {
                throw e;
            }
            Platform.log().log(Level.DEBUG, "A MySQL server does not list its stored code", e);
            return Catalog.UNKNOWN;
        }
    }

    /** Records that a script has changed the catalog. */
    void expire() {
        changedNanos = System.nanoTime();
    }

    boolean mayRunIn(Sql sql) {
        Reading known = latest;
        return known == null || known.catalog().leadsToCode(sql);
    }
}
