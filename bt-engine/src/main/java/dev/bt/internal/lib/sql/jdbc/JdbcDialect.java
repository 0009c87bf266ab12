package dev.bt.internal.lib.sql.jdbc;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Locale;
import java.util.function.Function;
import javax.sql.DataSource;

/**
 * A database that BT knows only through JDBC.
 *
 * @param quoteMark what encloses an identifier
 * @param foldsToUpper whether it stores plain names in upper case. Scripts see those in lower case, as on other databases.
 */
public record JdbcDialect(String quoteMark, boolean foldsToUpper) implements Dialect {
    /** For the connection that finds out which database it is. */
    public static final JdbcDialect UNKNOWN = new JdbcDialect("\"", false);

    private static final Function<String, SqlText> READER =
            SqlText.remembering(text -> new StandardText(text, Quoting.STANDARD));

    public static JdbcDialect of(DatabaseMetaData metadata) throws SQLException {
        String mark = metadata.getIdentifierQuoteString();
        return new JdbcDialect(mark.isBlank() ? "\"" : mark, metadata.storesUpperCaseIdentifiers());
    }

    @Override
    public String name() {
        return "JDBC";
    }

    @Override
    public Quoting quoting() {
        return Quoting.STANDARD;
    }

    @Override
    public SqlText read(String statement) {
        return READER.apply(statement);
    }

    @Override
    public String quote(String name) {
        String stored =
                foldsToUpper && name.equals(name.toLowerCase(Locale.ROOT)) ? name.toUpperCase(Locale.ROOT) : name;
        return quoteMark + stored.replace(quoteMark, quoteMark + quoteMark) + quoteMark;
    }

    private String shown(String stored) {
        return foldsToUpper && stored.equals(stored.toUpperCase(Locale.ROOT))
                ? stored.toLowerCase(Locale.ROOT)
                : stored;
    }

    @Override
    public Connector connector(String url, PoolSettings settings) {
        return new JdbcConnector(url, settings, connections(settings.scriptZone()));
    }

    @Override
    public DialectConnection.Factory connectionsOf(DataSource pool, ZoneId scriptZone) {
        return connections(scriptZone);
    }

    /** By JDBC's convention, a time without a zone is in the JVM's. */
    private DialectConnection.Factory connections(ZoneId scriptZone) {
        return connection -> new StandardConnection(
                connection, scriptZone, ZoneId.systemDefault().normalized()) {
            @Override
            public String labelOf(ResultSetMetaData metadata, int position) throws SQLException {
                return shown(metadata.getColumnLabel(position));
            }

            @Override
            public String tableOf(ResultSetMetaData metadata, int position) throws SQLException {
                return shown(super.tableOf(metadata, position));
            }
        };
    }

    @Override
    public void releaseDriver() {
        for (Driver driver : Collections.list(DriverManager.getDrivers())) {
            try {
                if (Drivers.belongsToWebapp(driver.getClass())) {
                    DriverManager.deregisterDriver(driver);
                }
            } catch (SQLException e) {
                ScriptRuntime.log().log(Level.WARNING, "A JDBC driver could not be released", e);
            }
        }
    }
}
