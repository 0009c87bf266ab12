package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.jdbc.Drivers;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Bytes;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import javax.sql.DataSource;

/**
 * SQLite, through sqlite-jdbc.
 *
 * @param readsDeclaredTypes whether columns are read and written as their declared types, or else as SQLite stores them
 * @param usesLog whether the file is switched to a write-ahead log
 * @param busyMillis how long a statement waits for another's lock, within its call's own limits
 */
public record SqliteDialect(boolean readsDeclaredTypes, boolean usesLog, long busyMillis) implements Dialect {
    public static final SqliteDialect INSTANCE = new SqliteDialect(true, true, Long.MAX_VALUE);

    /** An absolute path follows it. */
    public static final String SCHEME = "sqlite:";

    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public Quoting quoting() {
        return Quoting.SQLITE;
    }

    @Override
    public SqlText read(String statement) {
        return SqliteText.READER.apply(statement);
    }

    /** In double quotes, a name that no column has would be taken for a string. */
    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public String literal(Object value) {
        return value instanceof Bytes bytes
                ? "X'" + bytes.text().toUpperCase(Locale.ROOT) + "'"
                : Dialect.super.literal(value);
    }

    @Override
    public boolean hasOneWriter() {
        return true;
    }

    @Override
    public boolean undoesSchemaChanges() {
        return true;
    }

    @Override
    public Connector connector(String url, PoolSettings settings) {
        Drivers.require("org.sqlite.SQLiteConnection", name(), "sqlite-jdbc.jar", "org.xerial:sqlite-jdbc");
        return new SqliteConnector(Path.of(url.substring(SCHEME.length())), this, settings);
    }

    @Override
    public DialectConnection.Factory connectionsOf(DataSource pool, ZoneId scriptZone) {
        DeclaredColumns columns = SqliteValues.newDeclaredColumns();
        return connection -> new SqliteConnection(connection, this, scriptZone, columns, false);
    }
}
