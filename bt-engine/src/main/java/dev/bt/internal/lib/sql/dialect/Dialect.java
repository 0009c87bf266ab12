package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import java.time.ZoneId;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** All that differs between kinds of database. It loads no driver until it is asked to connect. */
public interface Dialect {
    /** For the log. */
    String name();

    Quoting quoting();

    SqlText read(String statement);

    /** Raises a fault if the URL is not valid, or the driver is missing. */
    Connector connector(String url, PoolSettings settings);

    /** For a pool that is not BT's own, whose driver and options are unknown. */
    DialectConnection.Factory connectionsOf(DataSource pool, ZoneId scriptZone);

    /** One identifier. */
    default String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A {@linkplain BoundValues bound value} as it would be written in a statement. For reading, not running. */
    default String literal(Object value) {
        if (value instanceof String || value instanceof DateValue) {
            return "'" + Values.text(value).replace("'", "''") + "'";
        } else if (value instanceof Bytes bytes) {
            return "x'" + bytes.text() + "'";
        }
        return value == Nil.NULL
                ? "NULL"
                : Values.text(value instanceof Boolean ? (Object) Values.toInt(value) : value);
    }

    /** Goes on from {@code IN (} for no values. With {@code NULL}, {@code NOT IN} would match nothing either. */
    default void appendEmptyList(StringBuilder statement) {
        statement.append("SELECT NULL WHERE 1 = 0");
    }

    /** What follows the table in an INSERT that gives no column a value. */
    default String rowOfDefaults() {
        return "DEFAULT VALUES";
    }

    /** Whether a transaction keeps every other connection from writing. */
    default boolean hasOneWriter() {
        return false;
    }

    /** Whether a rollback undoes statements such as CREATE TABLE. */
    default boolean undoesSchemaChanges() {
        return false;
    }

    /** A query that gives 1 once its connection has the lock for migrations, which it keeps until it closes; or null. */
    default @Nullable String migrationLock() {
        return null;
    }

    /** Stops whatever the driver has started that would keep a webapp's class loader. */
    default void releaseDriver() {}
}
