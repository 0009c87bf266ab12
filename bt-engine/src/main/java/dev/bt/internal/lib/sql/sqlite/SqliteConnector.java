package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Properties;
import org.sqlite.Collation;
import org.sqlite.SQLiteOpenMode;
import org.sqlite.jdbc4.JDBC4Connection;

/** Opens a file without the driver's own class, which would register itself and keep a webapp's class loader. */
final class SqliteConnector extends Connector {
    /** SQLite's own wait cannot be interrupted, so it is short and {@link SqliteConnection} repeats it. */
    private static final String BUSY_MILLIS = "25";

    /** The driver already locks the connection for each call but the interrupt, which needs no lock. */
    private static final int OPEN_MODE =
            SQLiteOpenMode.READWRITE.flag | SQLiteOpenMode.CREATE.flag | SQLiteOpenMode.NOMUTEX.flag;

    private final Path file;
    private final SqliteDialect dialect;
    private final DialectConnection.Factory factory;

    SqliteConnector(Path file, SqliteDialect dialect, PoolSettings settings) {
        super(settings);
        this.file = file;
        this.dialect = dialect;
        DeclaredColumns columns = SqliteValues.newDeclaredColumns();
        factory = connection -> new SqliteConnection(connection, dialect, settings.scriptZone(), columns, true);
    }

    @Override
    public Connection open(long timeoutMillis) throws SQLException {
        if (!Files.isDirectory(Objects.requireNonNullElse(file.getParent(), file))) {
            throw new SQLException("its folder does not exist");
        }
        Properties options = new Properties();
        options.setProperty("busy_timeout", BUSY_MILLIS);
        options.setProperty("open_mode", Integer.toString(OPEN_MODE));
        options.setProperty("foreign_keys", "true");
        options.setProperty("jdbc.get_generated_keys", "false");
        String name = "file:" + file.toUri().getRawPath();
        Connection connection = new JDBC4Connection("jdbc:sqlite:" + name, name, options);
        try {
            Collation.create(connection, ExactDecimals.COLLATION, new Collation() {
                @Override
                protected int xCompare(String one, String other) {
                    return ExactDecimals.compare(one, other);
                }
            });
            if (dialect.usesLog()) {
                startLog(connection, timeoutMillis);
            }
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** The switch needs the file to itself, and several nodes may start at once. */
    private static void startLog(Connection connection, long timeoutMillis) throws SQLException {
        long start = System.nanoTime();
        while (true) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("PRAGMA journal_mode = WAL");
                return;
            } catch (SQLException e) {
                if (!SqliteConnection.waitsAgain(e, start, timeoutMillis)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public DialectConnection.Factory unpooled() {
        return factory;
    }

    @Override
    public String setUpForJava() {
        return "PRAGMA busy_timeout = 30000";
    }

    @Override
    public String place() {
        return file.toString();
    }
}
