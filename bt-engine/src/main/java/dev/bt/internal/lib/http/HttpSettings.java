package dev.bt.internal.lib.http;

import dev.bt.spi.Setting;
import java.util.List;

/** The settings of the HTTP client. */
public final class HttpSettings {
    public static final Setting HTTP_CLIENT_POOL = Setting.toggle("HTTP_CLIENT_POOL", true);
    public static final Setting HTTP_CLIENT_POOL_LIMIT = Setting.number("HTTP_CLIENT_POOL_LIMIT", 32, 1, 1024);
    public static final Setting HTTP_CLIENT_IDLE_TTL_MS =
            Setting.number("HTTP_CLIENT_IDLE_TTL_MS", 300_000, 0, Setting.LONGEST_MS);
    public static final Setting HTTP_SLOW_MS = Setting.number("HTTP_SLOW_MS", 0, 0, Setting.LONGEST_MS);
    public static final Setting HTTP_BODY_LIMIT = Setting.number("HTTP_BODY_LIMIT", 64 << 20, 1, 1 << 30);

    public static final List<Setting> ALL =
            List.of(HTTP_CLIENT_POOL, HTTP_CLIENT_POOL_LIMIT, HTTP_CLIENT_IDLE_TTL_MS, HTTP_SLOW_MS, HTTP_BODY_LIMIT);

    private HttpSettings() {}
}
