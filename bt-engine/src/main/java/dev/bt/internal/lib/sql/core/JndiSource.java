package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.value.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** A DataSource of the container, which pools its connections itself. */
final class JndiSource implements ConnectionSource {
    private static final String OWN_NAMES = "java:";

    private final String fullName;
    private final DataSource dataSource;
    private final DialectConnection.Factory factory;
    private final PoolSettings settings;

    @SuppressWarnings("BanJNDI") // Only the container's own names are looked up.
    JndiSource(String name, Dialect dialect, PoolSettings settings) {
        this.settings = settings;
        // Any other scheme would let a URL fetch objects from a remote directory.
        fullName = name.startsWith(OWN_NAMES) ? name : OWN_NAMES + "comp/env/" + name;
        try {
            if (!(InitialContext.doLookup(fullName) instanceof DataSource found)) {
                throw new Fault(fullName + " is not a DataSource");
            }
            dataSource = found;
        } catch (NamingException e) {
            throw new Fault("the container has no DataSource " + fullName + ": " + e.getExplanation());
        }
        factory = dialect.connectionsOf(dataSource);
    }

    @Override
    public BorrowedConnection borrow(Call call) throws SQLException {
        Connection connection;
        try (Waiter waiter = new Waiter();
                Cutoff own = call.cutoff(waiter::interrupt);
                Cutoff patience = new Cutoff(call.run(), settings.connectLimitMillis(), waiter::interrupt)) {
            try {
                connection = dataSource.getConnection();
            } catch (SQLException e) {
                call.check();
                if (patience.hasCut()) {
                    throw settings.connectTimedOut(call, place());
                }
                throw e;
            }
        }
        try {
            // Statements outside a transaction would otherwise be rolled back without a word.
            if (!connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            return new BorrowedConnection(connection, factory.of(connection), state -> giveBack(connection, state));
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public String place() {
        return fullName;
    }

    private static void giveBack(Connection connection, BorrowedConnection.State state) throws SQLException {
        try (connection) {
            if (state != BorrowedConnection.State.REUSABLE) {
                // Some pools learn that a connection is dead only from a call that fails.
                connection.rollback();
            }
        }
    }

    /** An interrupt is the one way to end the wait in another's pool. It must not reach what the thread does next. */
    private static final class Waiter implements AutoCloseable {
        private final Thread thread = Thread.currentThread();
        private boolean isWaiting = true;
        private boolean wasInterrupted;

        synchronized void interrupt() {
            if (isWaiting) {
                wasInterrupted = true;
                thread.interrupt();
            }
        }

        @Override
        public synchronized void close() {
            isWaiting = false;
            if (wasInterrupted) {
                Thread.interrupted();
            }
        }
    }
}
