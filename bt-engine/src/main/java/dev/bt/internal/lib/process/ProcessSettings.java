package dev.bt.internal.lib.process;

import dev.bt.spi.Setting;
import java.util.List;

/** The limits on what is read from child processes. */
public final class ProcessSettings {
    public static final Setting PROCESS_PIPE_LIMIT = Setting.number("PROCESS_PIPE_LIMIT", 1 << 20, 1, 1 << 30);
    public static final Setting PROCESS_PIPE_READ_CHUNK = Setting.number("PROCESS_PIPE_READ_CHUNK", 8192, 1, 1 << 30);
    public static final Setting PROCESS_PIPE_TIMEOUT_MS =
            Setting.number("PROCESS_PIPE_TIMEOUT_MS", 100, 0, Setting.LONGEST_MS);

    public static final List<Setting> ALL =
            List.of(PROCESS_PIPE_LIMIT, PROCESS_PIPE_READ_CHUNK, PROCESS_PIPE_TIMEOUT_MS);

    private ProcessSettings() {}
}
