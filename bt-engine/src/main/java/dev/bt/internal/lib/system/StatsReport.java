package dev.bt.internal.lib.system;

import dev.bt.annot.Permission;
import dev.bt.internal.exec.Permissions;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.concurrent.ConcurrencyStats;
import dev.bt.internal.lib.http.HttpService;
import dev.bt.internal.lib.io.IoCounters;
import dev.bt.internal.lib.net.NetCounters;
import dev.bt.internal.lib.sql.db.Databases;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Settings;
import java.util.function.Predicate;

/** Assembles {@code BT.stats()}. */
final class StatsReport {
    private StatsReport() {}

    static BtObject runtime(Platform platform) {
        return new BtObject()
                .put("uptime", Math.max(0, System.currentTimeMillis() - platform.startMillis()) / 1000)
                .put("threads", Machine.threads())
                .put("start_time", platform.startMillis() / 1000);
    }

    static BtObject of(Platform platform) {
        Settings settings = platform.settings();
        BtObject background = ConcurrencyStats.stats(platform);
        BtObject stats = runtime(platform)
                .put("io", io(platform))
                .put("task", background.getOrEmpty("task"))
                .put("timer", background.getOrEmpty("timer"))
                .put("net", NetCounters.stats(platform))
                .put("http", HttpService.stats(platform))
                .put("mysql", Databases.stats(platform))
                .put("bytes", new BtObject().put("limit", settings.value(EngineSettings.BYTES_LIMIT)))
                .put(
                        "ffi",
                        new BtObject()
                                .put("enabled", false)
                                .put("open_libraries", 0L)
                                .put("buffers", 0L)
                                .put("buffer_bytes", 0L))
                .put("cache", new BtObject())
                .put("permission", permission(platform.permissions()));
        platform.reportStats(stats);
        return stats;
    }

    /** The request pool, where there is one, overwrites the {@code blocking_} figures. */
    private static BtObject io(Platform platform) {
        Settings settings = platform.settings();
        return IoCounters.stats(platform)
                .put("blocking_pool_started", false)
                .put("blocking_queued", 0L)
                .put("blocking_running", 0L)
                .put("blocking_waiting", 0L)
                .put("blocking_completed", 0L)
                .put("blocking_rejected", 0L)
                .put("blocking_timeouts", 0L)
                .put("blocking_shutdown", platform.isClosed())
                .put(
                        "config",
                        new BtObject()
                                .put("blocking_workers", settings.value(EngineSettings.IO_BLOCKING_WORKERS))
                                .put("blocking_queue_limit", settings.value(EngineSettings.IO_BLOCKING_QUEUE))
                                .put("waiting_limit", (long) EngineSettings.waitingLimit(settings))
                                .put("default_timeout_ms", settings.value(EngineSettings.IO_TIMEOUT_MS))
                                .put("shutdown_timeout_ms", settings.value(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS)));
    }

    private static BtObject permission(Permissions permissions) {
        return new BtObject()
                .put("denied", permissions.denials())
                .put(
                        "config",
                        new BtObject()
                                .put("allow_configured", permissions.hasAllowList())
                                .put("allow", names(permissions::isInAllowList))
                                .put("deny", names(permissions::isInDenyList))
                                .put(
                                        "allowed",
                                        names(each ->
                                                permissions.isInAllowList(each) && !permissions.isInDenyList(each))));
    }

    private static BtArray names(Predicate<Permission> wanted) {
        BtArray names = new BtArray();
        for (Permission permission : Permission.values()) {
            if (permission != Permission.NONE && wanted.test(permission)) {
                names.add(Permissions.nameOf(permission));
            }
        }
        return names;
    }
}
