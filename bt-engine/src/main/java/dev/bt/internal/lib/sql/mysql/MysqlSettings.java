package dev.bt.internal.lib.sql.mysql;

import dev.bt.spi.Setting;
import java.util.List;

/** The settings of the MySQL client. */
public final class MysqlSettings {
    public static final Setting MYSQL_URL = Setting.secret("MYSQL_URL");
    public static final Setting MYSQL_POOL = Setting.toggle("MYSQL_POOL", true);
    public static final Setting MYSQL_POOL_LIMIT = Setting.number("MYSQL_POOL_LIMIT", 16, 1, 256);
    public static final Setting MYSQL_POOL_MAX_CONNECTIONS = Setting.number("MYSQL_POOL_MAX_CONNECTIONS", 8, 1, 1024);
    public static final Setting MYSQL_POOL_MIN_CONNECTIONS =
            Setting.number("MYSQL_POOL_MIN_CONNECTIONS", 0, 0, 1024, MYSQL_POOL_MAX_CONNECTIONS);
    public static final Setting MYSQL_POOL_IDLE_TTL_MS =
            Setting.number("MYSQL_POOL_IDLE_TTL_MS", 300_000, 0, Setting.LONGEST_MS);
    public static final Setting MYSQL_CONNECT_TIMEOUT_MS =
            Setting.number("MYSQL_CONNECT_TIMEOUT_MS", 5000, 0, Setting.LONGEST_MS);
    public static final Setting MYSQL_QUERY_TIMEOUT_MS =
            Setting.number("MYSQL_QUERY_TIMEOUT_MS", 30_000, 0, Setting.LONGEST_MS);
    public static final Setting MYSQL_SLOW_MS = Setting.number("MYSQL_SLOW_MS", 0, 0, Setting.LONGEST_MS);

    public static final List<Setting> ALL = List.of(
            MYSQL_URL,
            MYSQL_POOL,
            MYSQL_POOL_LIMIT,
            MYSQL_POOL_MIN_CONNECTIONS,
            MYSQL_POOL_MAX_CONNECTIONS,
            MYSQL_POOL_IDLE_TTL_MS,
            MYSQL_CONNECT_TIMEOUT_MS,
            MYSQL_QUERY_TIMEOUT_MS,
            MYSQL_SLOW_MS);

    private MysqlSettings() {}
}
