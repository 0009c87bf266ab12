package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.PoolSettings;
import dev.bt.internal.lib.sql.core.SqlService;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Settings;

/** What {@code mysql()} needs of one engine. */
public final class MysqlService implements AutoCloseable {
    private final SqlService pools;

    private MysqlService(Platform platform) {
        Settings settings = platform.settings();
        pools = new SqlService(
                platform,
                new PoolSettings(
                        settings.isOn(MysqlSettings.MYSQL_POOL),
                        settings.number(MysqlSettings.MYSQL_POOL_LIMIT),
                        settings.number(MysqlSettings.MYSQL_POOL_MIN_CONNECTIONS),
                        settings.number(MysqlSettings.MYSQL_POOL_MAX_CONNECTIONS),
                        settings.number(MysqlSettings.MYSQL_POOL_IDLE_TTL_MS),
                        settings.number(MysqlSettings.MYSQL_CONNECT_TIMEOUT_MS),
                        MysqlSettings.MYSQL_CONNECT_TIMEOUT_MS.key(),
                        settings.number(MysqlSettings.MYSQL_QUERY_TIMEOUT_MS),
                        settings.number(MysqlSettings.MYSQL_SLOW_MS)));
    }

    private static MysqlService of(Platform platform) {
        return platform.service(MysqlService.class, MysqlService::new);
    }

    static Database database(Run run, String url) {
        SqlService pools = of(run.platform()).pools;
        return new Database(pools, MysqlDialect.INSTANCE, url, "mysql");
    }

    /** The section {@code mysql} of {@code BT.stats()}. */
    public static BtObject stats(Platform platform) {
        return of(platform).pools.stats();
    }

    @Override
    public void close() {
        pools.close();
        MysqlDialect.INSTANCE.releaseDriver();
    }
}
