package dev.bt.spi;

import java.util.List;

/** The settings that belong to no module. */
public final class EngineSettings {
    public static final Setting IO_TIMEOUT_MS = Setting.number("IO_TIMEOUT_MS", 30_000, 1, Setting.LONGEST_MS);
    public static final Setting IO_BLOCKING_WORKERS =
            Setting.number("IO_BLOCKING_WORKERS", Runtime.getRuntime().availableProcessors(), 1, 64);
    public static final Setting IO_BLOCKING_QUEUE = Setting.number("IO_BLOCKING_QUEUE", 256, 1, 8192);
    public static final Setting IO_WAITING_LIMIT = Setting.number("IO_WAITING_LIMIT", 1024, 0, 8192);
    public static final Setting IO_SHUTDOWN_TIMEOUT_MS =
            Setting.number("IO_SHUTDOWN_TIMEOUT_MS", 1000, 1, Setting.LONGEST_MS);
    public static final Setting DEFER_TIMEOUT_MS = Setting.number("DEFER_TIMEOUT_MS", 250, 1, Setting.LONGEST_MS);
    public static final Setting DATA_DIR = Setting.text("DATA_DIR", null);
    public static final Setting DATA_IN_PROJECT = Setting.toggle("DATA_IN_PROJECT", false);
    public static final Setting BYTES_LIMIT = Setting.number("BYTES_LIMIT", 16 << 20, 1, 64 << 20);
    public static final Setting NET_MESSAGE_LIMIT = Setting.number("NET_MESSAGE_LIMIT", 1 << 20, 1, 16 << 20);
    public static final Setting PERMISSION_ALLOW = Setting.text("PERMISSION_ALLOW", null);
    public static final Setting PERMISSION_DENY = Setting.text("PERMISSION_DENY", null);

    public static final List<Setting> ALL = List.of(
            IO_TIMEOUT_MS,
            IO_BLOCKING_WORKERS,
            IO_BLOCKING_QUEUE,
            IO_WAITING_LIMIT,
            IO_SHUTDOWN_TIMEOUT_MS,
            DEFER_TIMEOUT_MS,
            DATA_DIR,
            DATA_IN_PROJECT,
            BYTES_LIMIT,
            NET_MESSAGE_LIMIT,
            PERMISSION_ALLOW,
            PERMISSION_DENY);

    private EngineSettings() {}

    /** The waiting limit in force. A site that sets only the workers means them to bound all its scripts. */
    public static int waitingLimit(Settings settings) {
        return settings.isSet(IO_BLOCKING_WORKERS) && !settings.isSet(IO_WAITING_LIMIT)
                ? 0
                : settings.number(IO_WAITING_LIMIT);
    }
}
