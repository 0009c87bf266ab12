package dev.bt.internal.lib.concurrent.work;

import dev.bt.spi.Setting;
import java.util.List;

/** The limits on tasks, threads and timers. */
public final class WorkSettings {
    public static final Setting TASK_WORKERS =
            Setting.number("TASK_WORKERS", Math.min(Runtime.getRuntime().availableProcessors(), 32), 1, 32);
    public static final Setting TASK_QUEUE = Setting.number("TASK_QUEUE", 256, 1, 4096);
    public static final Setting THREAD_LIMIT = Setting.number("THREAD_LIMIT", 1024, 1, 65_536);
    public static final Setting TIMER_LIMIT = Setting.number("TIMER_LIMIT", 4096, 1, 65_536);

    public static final List<Setting> ALL = List.of(TASK_WORKERS, TASK_QUEUE, THREAD_LIMIT, TIMER_LIMIT);

    private WorkSettings() {}
}
