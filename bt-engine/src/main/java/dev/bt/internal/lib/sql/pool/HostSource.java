package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.spi.value.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** A DataSource of the host or the container, which pools its connections itself. */
public final class HostSource implements ConnectionSource {
    private static final String OWN_NAMES = "java:";

    private final String place;
    private final DataSource dataSource;
    private final DialectConnection.Factory factory;
    private final PoolSettings settings;

    public HostSource(String place, DataSource dataSource, Dialect dialect, PoolSettings settings) {
        this.place = place;
        this.dataSource = dataSource;
        this.settings = settings;
        factory = dialect.connectionsOf(dataSource, settings.scriptZone());
    }

    @SuppressWarnings("BanJNDI") // Only the container's own names are looked up.
    public static HostSource named(String name, Dialect dialect, PoolSettings settings) {
        // Any other scheme would let a URL fetch objects from a remote directory.
        String fullName = name.startsWith(OWN_NAMES) ? name : OWN_NAMES + "comp/env/" + name;
        try {
            if (!(InitialContext.doLookup(fullName) instanceof DataSource found)) {
                throw new Fault(fullName + " is not a DataSource");
            }
            return new HostSource(fullName, found, dialect, settings);
        } catch (NamingException e) {
            throw new Fault("the container has no DataSource " + fullName + ": " + e.getExplanation());
        }
    }

    public DataSource dataSource() {
        return dataSource;
    }

    @Override
    public BorrowedConnection borrow(Call call, SqlFace face) throws SQLException {
        Connection connection;
        try (InterruptibleWait wait = new InterruptibleWait(call, settings.waitLimitMillis())) {
            try {
                connection = dataSource.getConnection();
            } catch (SQLException e) {
                call.check();
                if (wait.hasRunOut()) {
                    throw SqlFailures.ofWaiting(settings, place, face);
                }
                throw e;
            }
        }
        try {
            // Statements outside a transaction would otherwise be rolled back without a word.
            if (!connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            return new BorrowedConnection(
                    connection, factory.of(connection), face, false, state -> giveBack(connection, state));
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public String place() {
        return place;
    }

    private void giveBack(Connection connection, BorrowedConnection.State state) throws SQLException {
        if (state != BorrowedConnection.State.REUSABLE && evict(connection)) {
            return;
        }
        try (connection) {
            if (state != BorrowedConnection.State.REUSABLE) {
                // Some pools learn that a connection is dead only from a call that fails.
                connection.rollback();
            }
        }
    }

    /** Embedded drivers ignore an abort, so HikariCP is told directly. The host's copy of it is not BT's. */
    private boolean evict(Connection connection) {
        try {
            dataSource.getClass().getMethod("evictConnection", Connection.class).invoke(dataSource, connection);
            return true;
        } catch (ReflectiveOperationException anotherPool) {
            return false;
        }
    }
}
