package dev.bt.internal.lib.sql.postgres;

import dev.bt.internal.lib.sql.dialect.Connector;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.jdbc.Drivers;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Bytes;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through pgJDBC. */
public final class PostgresDialect implements Dialect {
    public static final PostgresDialect INSTANCE = new PostgresDialect();

    private static final Pattern OPEN_LIST = Pattern.compile("(?i)(\\bNOT\\s+)?\\bIN\\s*\\(\\s*$");

    private PostgresDialect() {}

    @Override
    public String name() {
        return "PostgreSQL";
    }

    @Override
    public Quoting quoting() {
        return Quoting.POSTGRES;
    }

    @Override
    public SqlText read(String statement) {
        return PostgresText.READER.apply(statement);
    }

    @Override
    public String literal(Object value) {
        return value instanceof Boolean
                ? value.toString()
                : value instanceof Bytes bytes ? "'\\x" + bytes.text() + "'" : Dialect.super.literal(value);
    }

    /** A subquery without rows would have the type text, whereas this array takes the type of the other side. */
    @Override
    public void appendEmptyList(StringBuilder statement) {
        Matcher list = OPEN_LIST.matcher(statement);
        if (list.find()) {
            statement.replace(list.start(), statement.length(), list.group(1) == null ? "= ANY ('{}'" : "<> ALL ('{}'");
        }
    }

    @Override
    public boolean undoesSchemaChanges() {
        return true;
    }

    /** It does not wait, since a waiting statement would deadlock with the other node's CREATE INDEX CONCURRENTLY. */
    @Override
    public String migrationLock() {
        return "SELECT pg_try_advisory_lock(hashtext('bt_migrations'))::int";
    }

    @Override
    public Connector connector(String url, PoolSettings settings) {
        Drivers.require("org.postgresql.Driver", name(), "postgresql.jar", "org.postgresql:postgresql");
        return new PostgresConnector(url, settings);
    }

    @Override
    public DialectConnection.Factory connectionsOf(DataSource pool, ZoneId scriptZone) {
        AtomicReference<@Nullable ZoneId> poolZone = new AtomicReference<>();
        return connection -> {
            ZoneId zone = poolZone.get();
            if (zone == null) {
                zone = PostgresConnection.zoneOf(connection);
                poolZone.set(zone);
            }
            return new PostgresConnection(connection, scriptZone, zone, null);
        };
    }

    @Override
    public void releaseDriver() {
        PostgresConnector.releaseDriver();
    }
}
