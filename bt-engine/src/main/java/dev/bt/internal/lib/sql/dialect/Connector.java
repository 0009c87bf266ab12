package dev.bt.internal.lib.sql.dialect;

import java.io.File;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens BT's own connections to one database. It is a DataSource for HikariCP's sake. */
public abstract class Connector implements DataSource {
    private record FailedAttempt(long startNanos, SQLException cause) {}

    private static final Pattern LOOPBACK = Pattern.compile("(?:localhost|127(?:\\.\\d+){3}|\\[::1])(?::\\d+)?");

    private final PoolSettings settings;
    private volatile @Nullable FailedAttempt lastFailure;

    protected Connector(PoolSettings settings) {
        this.settings = settings;
    }

    public abstract Connection open(long timeoutMillis) throws SQLException;

    /** For the connections of a pool, all of which {@code retireConnections} has it replace. */
    public DialectConnection.Factory pooled(Runnable retireConnections) {
        return unpooled();
    }

    /** For connections that are closed after one use. */
    public abstract DialectConnection.Factory unpooled();

    /** Names the server in messages, so it holds no password. */
    public abstract String place();

    /** Whether the place is a file, a socket file or a loopback address. */
    public final boolean isLocal() {
        return LOOPBACK.matcher(place()).matches() || new File(place()).isAbsolute();
    }

    public void close() {}

    /** What a connection needs to run before Java code can use it without a {@link DialectConnection}, or null. */
    public @Nullable String setUpForJava() {
        return null;
    }

    /** For the pool's own thread. */
    @Override
    public Connection getConnection() throws SQLException {
        long start = System.nanoTime();
        try {
            return open();
        } catch (SQLException e) {
            lastFailure = new FailedAttempt(start, e);
            // This ends the pool's retries, whose pauses grow to 5 s. The next borrower starts a fresh attempt.
            Thread.currentThread().interrupt();
            throw e;
        }
    }

    /** How many seconds the pool waits for its thread when it shuts down. */
    @Override
    public int getLoginTimeout() {
        return 1;
    }

    /** The failure of an attempt that the pool began at that time or later. */
    public @Nullable SQLException refusalSince(long nanos) {
        FailedAttempt latest = lastFailure;
        return latest != null && latest.startNanos() - nanos >= 0 ? latest.cause() : null;
    }

    public final Connection open() throws SQLException {
        return open(settings.connectLimitMillis());
    }

    @Override
    public final Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public final void setLoginTimeout(int seconds) {}

    @Override
    public final @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public final void setLogWriter(PrintWriter writer) {}

    @Override
    public final Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public final boolean isWrapperFor(Class<?> type) {
        return false;
    }
}
