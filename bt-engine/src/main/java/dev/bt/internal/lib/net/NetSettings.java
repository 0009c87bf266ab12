package dev.bt.internal.lib.net;

import dev.bt.spi.Setting;
import java.util.List;

/** The limits on sockets. */
public final class NetSettings {
    public static final Setting NET_EVENT_QUEUE = Setting.number("NET_EVENT_QUEUE", 4096, 1, 65_536);
    public static final Setting NET_CONNECTION_LIMIT = Setting.number("NET_CONNECTION_LIMIT", 4096, 1, 65_536);
    public static final Setting NET_WRITE_QUEUE = Setting.number("NET_WRITE_QUEUE", 1024, 1, 8192);
    public static final Setting NET_IDLE_TTL_MS = Setting.number("NET_IDLE_TTL_MS", 0, 0, Setting.LONGEST_MS);

    public static final List<Setting> ALL =
            List.of(NET_EVENT_QUEUE, NET_CONNECTION_LIMIT, NET_WRITE_QUEUE, NET_IDLE_TTL_MS);

    private NetSettings() {}
}
