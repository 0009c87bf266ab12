package dev.bt.internal.lib.mysql;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.value.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** A DataSource of the container, which pools its connections itself. */
final class JndiSource implements Source {
    private static final String OWN_NAMES = "java:";

    private final DataSource dataSource;

    /** JDBC has no way to retire the idle connections of another's pool. */
    private final StoredCode storedCode = new StoredCode(() -> {});

    @SuppressWarnings("BanJNDI") // Only the container's own names are looked up.
    JndiSource(String name) {
        // Any other scheme would let a URL fetch objects from a remote directory.
        String fullName = name.startsWith(OWN_NAMES) ? name : OWN_NAMES + "comp/env/" + name;
        try {
            if (!(InitialContext.doLookup(fullName) instanceof DataSource found)) {
                throw new Fault(fullName + " is not a DataSource");
            }
            dataSource = found;
        } catch (NamingException e) {
            throw new Fault("the container has no DataSource " + fullName + ": " + e.getExplanation());
        }
    }

    @Override
    public Link borrow(Call call) throws SQLException {
        Connection connection;
        try (Waiter waiter = new Waiter();
                Cutoff own = call.cutoff(waiter::interrupt);
                Cutoff patience = new Cutoff(call.run(), Source.patienceMillis(call), waiter::interrupt)) {
            try {
                connection = dataSource.getConnection();
            } catch (SQLException e) {
                call.check();
                if (patience.hasCut()) {
                    throw Source.outOfPatience(call);
                }
                throw e;
            }
        }
        try {
            // Statements outside a transaction would otherwise be rolled back without a word.
            if (!connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            return new JndiLink(connection, storedCode);
        } catch (SQLException e) {
            connection.close();
            throw e;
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
