package dev.bt.runtime.settings;

import dev.bt.runtime.text.NumberSyntax;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Every setting, with its default and range. Its name everywhere is {@code BT_} and the constant's name. */
public enum Setting {
    IO_TIMEOUT_MS(30_000, 1, Range.LONGEST_MS),
    IO_BLOCKING_WORKERS(Range.CPUS, 1, 64),
    IO_BLOCKING_QUEUE(256, 1, 8192),
    IO_SHUTDOWN_TIMEOUT_MS(1000, 1, Range.LONGEST_MS),

    WEB_ROOT(null),
    WEB_SITE(false),
    WEB_ENTRY(null),
    WEB_PREFIX("/"),
    WEB_STARTUP(null),
    WEB_STATIC("/static/"),
    WEB_ERROR_PAGE(null),
    WEB_DEBUG(false),
    WEB_ESCAPE(true),
    WEB_SLOW_MS(0, 0, Range.LONGEST_MS),
    WEB_TRANSFER_TIMEOUT_MS(30_000, 1, Range.LONGEST_MS),
    WEB_REQUEST_BODY_LIMIT(16 << 20, 1024, 512 << 20),
    WEB_RESPONSE_BODY_LIMIT(64 << 20, 1024, 1 << 30),
    /** Containers allow 8 KiB, of which they need some themselves. */
    WEB_RESPONSE_HEADER_LIMIT(7680, 1024, 1 << 20),
    WEB_UPLOAD_FILE_LIMIT(32 << 20, 1024, 512 << 20),
    WEB_HEADER_COUNT_LIMIT(128, 1, 4096),
    WEB_HEADER_BYTES_LIMIT(64 << 10, 1024, 1 << 20),

    DATA_DIR(null),
    FS_ROOTS(null),
    BYTES_LIMIT(16 << 20, 1, 64 << 20),
    PERMISSION_ALLOW(null),
    PERMISSION_DENY(null),

    TASK_WORKERS(Math.min(Range.CPUS, 32), 1, 32),
    TASK_QUEUE(256, 1, 4096),
    THREAD_LIMIT(1024, 1, 65_536),
    TIMER_LIMIT(4096, 1, 65_536),

    HTTP_CLIENT_POOL(true),
    HTTP_CLIENT_POOL_LIMIT(32, 1, 1024),
    HTTP_CLIENT_IDLE_TTL_MS(300_000, 0, Range.LONGEST_MS),
    HTTP_SLOW_MS(0, 0, Range.LONGEST_MS),
    HTTP_BODY_LIMIT(64 << 20, 1, 1 << 30),

    MYSQL_URL(null),
    MYSQL_POOL(true),
    MYSQL_POOL_LIMIT(16, 1, 256),
    MYSQL_POOL_MIN_CONNECTIONS(0, 0, 1024),
    MYSQL_POOL_MAX_CONNECTIONS(8, 1, 1024),
    MYSQL_POOL_IDLE_TTL_MS(300_000, 0, Range.LONGEST_MS),
    MYSQL_CONNECT_TIMEOUT_MS(5000, 0, Range.LONGEST_MS),
    MYSQL_QUERY_TIMEOUT_MS(30_000, 0, Range.LONGEST_MS),
    MYSQL_SLOW_MS(0, 0, Range.LONGEST_MS),

    PROCESS_PIPE_LIMIT(1 << 20, 1, 1 << 30),
    PROCESS_PIPE_READ_CHUNK(8192, 1, 1 << 30),
    PROCESS_PIPE_TIMEOUT_MS(100, 0, Range.LONGEST_MS),

    NET_EVENT_QUEUE(4096, 1, 65_536),
    NET_CONNECTION_LIMIT(4096, 1, 65_536),
    NET_MESSAGE_LIMIT(1 << 20, 1, 16 << 20),
    NET_IDLE_TTL_MS(0, 0, Range.LONGEST_MS);

    private record Range(long least, long most) {
        static final int CPUS = Runtime.getRuntime().availableProcessors();

        /** Libraries take their timeouts as an {@code int}. */
        static final int LONGEST_MS = Integer.MAX_VALUE;
    }

    /** A Long, a Boolean, a String or null. */
    @SuppressWarnings("ImmutableEnumChecker")
    final @Nullable Object defaultValue;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Range range;

    Setting(long defaultValue, long least, long most) {
        this.defaultValue = defaultValue;
        this.range = new Range(least, most);
    }

    Setting(@Nullable Object switchOrText) {
        this.defaultValue = switchOrText;
        this.range = null;
    }

    /** The name in {@code web.xml}, system properties and the environment. */
    public String key() {
        return "BT_".concat(name());
    }

    Object parse(String text) {
        if (range != null) {
            Long number = NumberSyntax.parseInt(text);
            if (number == null || number < range.least || number > range.most) {
                throw refuse(text, "an integer between " + range.least + " and " + range.most);
            }
            return number;
        }
        if (defaultValue instanceof Boolean) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "1", "true", "yes", "on" -> true;
                case "0", "false", "no", "off" -> false;
                default -> throw refuse(text, "on or off");
            };
        }
        return text;
    }

    private BadSetting refuse(String text, String expected) {
        return new BadSetting(key() + " must be " + expected + ", but is '" + text + "'");
    }
}
