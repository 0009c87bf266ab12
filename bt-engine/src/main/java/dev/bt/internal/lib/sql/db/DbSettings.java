package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.date.LocalZone;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** The settings of database pools. They exist under {@code BT_DB_} and {@code BT_MYSQL_}, and the first name wins. */
public record DbSettings(
        Setting url,
        Setting pool,
        Setting poolLimit,
        Setting minConnections,
        Setting maxConnections,
        Setting idleMillis,
        Setting connectMillis,
        Setting queryMillis,
        Setting slowMillis) {
    public static final DbSettings DB = named("DB_");
    public static final DbSettings MYSQL = named("MYSQL_");

    /** Every command lists the settings as it starts, and a stream would add a tenth to that. */
    static List<Setting> ofBothNames() {
        List<Setting> both = new ArrayList<>(DB.all());
        both.addAll(MYSQL.all());
        return both;
    }

    private static DbSettings named(String prefix) {
        Setting most = Setting.number(prefix + "POOL_MAX_CONNECTIONS", 32, 1, 1024);
        return new DbSettings(
                Setting.secret(prefix + "URL"),
                Setting.toggle(prefix + "POOL", true),
                Setting.number(prefix + "POOL_LIMIT", 16, 1, 256),
                Setting.number(prefix + "POOL_MIN_CONNECTIONS", 0, 0, 1024, most),
                most,
                Setting.number(prefix + "POOL_IDLE_TTL_MS", 300_000, 0, Setting.LONGEST_MS),
                Setting.number(prefix + "CONNECT_TIMEOUT_MS", 5000, 0, Setting.LONGEST_MS),
                Setting.number(prefix + "QUERY_TIMEOUT_MS", 30_000, 0, Setting.LONGEST_MS),
                Setting.number(prefix + "SLOW_MS", 0, 0, Setting.LONGEST_MS));
    }

    private List<Setting> all() {
        return List.of(
                url,
                pool,
                poolLimit,
                minConnections,
                maxConnections,
                idleMillis,
                connectMillis,
                queryMillis,
                slowMillis);
    }

    /** Of the two names of a setting, the one that counts. */
    static Setting inForce(Settings settings, Function<DbSettings, Setting> which) {
        Setting older = which.apply(MYSQL);
        return settings.isSet(older) && !settings.isSet(which.apply(DB)) ? older : which.apply(DB);
    }

    static PoolSettings poolsOf(Platform platform) {
        Settings settings = platform.settings();
        ToIntFunction<Function<DbSettings, Setting>> number = which -> settings.number(inForce(settings, which));
        Setting connect = inForce(settings, DbSettings::connectMillis);
        int most = number.applyAsInt(DbSettings::maxConnections);
        return new PoolSettings(
                settings.isOn(inForce(settings, DbSettings::pool)),
                number.applyAsInt(DbSettings::poolLimit),
                Math.min(number.applyAsInt(DbSettings::minConnections), most),
                most,
                number.applyAsInt(DbSettings::idleMillis),
                settings.number(connect),
                connect.key(),
                settings.isSet(connect),
                number.applyAsInt(DbSettings::queryMillis),
                number.applyAsInt(DbSettings::slowMillis),
                LocalZone.of(platform).normalized());
    }
}
