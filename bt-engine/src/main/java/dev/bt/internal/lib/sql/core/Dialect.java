package dev.bt.internal.lib.sql.core;

import javax.sql.DataSource;

/** All that differs between kinds of database. It loads no driver until it is asked to connect. */
public interface Dialect {
    /** For the log. */
    String name();

    SqlText read(String statement);

    /** A {@linkplain BoundValues bound value} as it would be written in a statement. For reading, not running. */
    String literal(Object value);

    /** What stands in {@code IN (...)} for no values. With {@code NULL}, {@code NOT IN} would match nothing either. */
    String emptyList();

    /** Raises a fault if the URL is not valid, or the driver is missing. */
    Connector connector(String url, PoolSettings settings);

    /** For a pool that is not BT's own, whose driver and options are unknown. */
    DialectConnection.Factory connectionsOf(DataSource pool);
}
