package dev.bt.servlet.internal.settings;

import dev.bt.spi.Setting;
import java.util.List;

/** The settings of the {@code web} module. */
public final class WebSettings {
    public static final Setting WEB_ROOT = Setting.text("WEB_ROOT", null);
    public static final Setting WEB_SITE = Setting.toggle("WEB_SITE", false);
    public static final Setting WEB_ENTRY = Setting.text("WEB_ENTRY", null);
    public static final Setting WEB_PREFIX = Setting.text("WEB_PREFIX", "/");
    public static final Setting WEB_STARTUP = Setting.text("WEB_STARTUP", null);
    public static final Setting WEB_STATIC = Setting.text("WEB_STATIC", "/static/");
    public static final Setting WEB_ERROR_PAGE = Setting.text("WEB_ERROR_PAGE", null);
    public static final Setting WEB_DEBUG = Setting.toggle("WEB_DEBUG", false);
    public static final Setting WEB_ESCAPE = Setting.toggle("WEB_ESCAPE", true);
    public static final Setting WEB_SLOW_MS = Setting.number("WEB_SLOW_MS", 0, 0, Setting.LONGEST_MS);
    public static final Setting WEB_TRANSFER_TIMEOUT_MS =
            Setting.number("WEB_TRANSFER_TIMEOUT_MS", 30_000, 1, Setting.LONGEST_MS);
    public static final Setting WEB_REQUEST_BODY_LIMIT =
            Setting.number("WEB_REQUEST_BODY_LIMIT", 16 << 20, 1024, 512 << 20);
    public static final Setting WEB_RESPONSE_BODY_LIMIT =
            Setting.number("WEB_RESPONSE_BODY_LIMIT", 64 << 20, 1024, 1 << 30);
    public static final Setting WEB_RESPONSE_HEADER_LIMIT =
            Setting.number("WEB_RESPONSE_HEADER_LIMIT", 7680, 1024, 1 << 20);
    public static final Setting WEB_UPLOAD_FILE_LIMIT =
            Setting.number("WEB_UPLOAD_FILE_LIMIT", 32 << 20, 1024, 512 << 20);
    public static final Setting WEB_HEADER_COUNT_LIMIT = Setting.number("WEB_HEADER_COUNT_LIMIT", 128, 1, 4096);
    public static final Setting WEB_HEADER_BYTES_LIMIT =
            Setting.number("WEB_HEADER_BYTES_LIMIT", 64 << 10, 1024, 1 << 20);
    public static final Setting WEB_CONNECTION_LIMIT = Setting.number("WEB_CONNECTION_LIMIT", 0, 0, 1 << 20);
    public static final Setting DRAIN_TIMEOUT_MS = Setting.number("DRAIN_TIMEOUT_MS", 10_000, 0, Setting.LONGEST_MS);
    public static final Setting FS_ROOTS = Setting.text("FS_ROOTS", null);

    public static final List<Setting> ALL = List.of(
            WEB_ROOT,
            WEB_SITE,
            WEB_ENTRY,
            WEB_PREFIX,
            WEB_STARTUP,
            WEB_STATIC,
            WEB_ERROR_PAGE,
            WEB_DEBUG,
            WEB_ESCAPE,
            WEB_SLOW_MS,
            WEB_TRANSFER_TIMEOUT_MS,
            WEB_REQUEST_BODY_LIMIT,
            WEB_RESPONSE_BODY_LIMIT,
            WEB_RESPONSE_HEADER_LIMIT,
            WEB_UPLOAD_FILE_LIMIT,
            WEB_HEADER_COUNT_LIMIT,
            WEB_HEADER_BYTES_LIMIT,
            WEB_CONNECTION_LIMIT,
            DRAIN_TIMEOUT_MS,
            FS_ROOTS);

    private WebSettings() {}
}
