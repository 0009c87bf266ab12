package dev.bt.lib.concurrent;

import dev.bt.runtime.BtObject;
import dev.bt.runtime.Platform;
import dev.bt.runtime.settings.Setting;
import dev.bt.runtime.settings.Settings;
import java.util.Objects;

/** The figures of background work in {@code BT.stats()}. Asking for them starts nothing. */
public final class ConcurrencyStats {
    private ConcurrencyStats() {}

    /** An object of the sections {@code task} and {@code timer}. The first has a part for each kind of work. */
    public static BtObject stats(Platform platform) {
        Background background = Objects.requireNonNullElseGet(
                platform.startedService(Background.class), () -> new Background(platform));
        return new BtObject().put("task", task(background)).put("timer", timer(background));
    }

    private static BtObject task(Background background) {
        Platform platform = background.platform;
        Settings settings = platform.settings();
        BtObject section = new BtObject()
                .put("executor_started", false)
                .put("queue_limit", settings.value(Setting.TASK_QUEUE))
                .put("workers", settings.value(Setting.TASK_WORKERS))
                .put("queued", 0L)
                .put("running", 0L)
                .put("completed", 0L)
                .put("rejected", 0L);
        TaskPool pool = platform.startedService(TaskPool.class);
        if (pool != null) {
            pool.report(section);
        }
        BtObject threads = new BtObject()
                .put("active", background.threads.used())
                .put("limit", settings.value(Setting.THREAD_LIMIT))
                .put("rejected", background.threads.refused());
        section.put("threads", threads);
        for (Background.Kind kind : Background.Kind.values()) {
            section.put(
                    kind.label(),
                    new BtObject().put("active", background.active(kind)).put("started", background.started(kind)));
        }
        Topics topics = Objects.requireNonNullElseGet(platform.startedService(Topics.class), Topics::new);
        return section.put("jobs", jobs(background)).put("pubsub", topics.report());
    }

    private static BtObject jobs(Background background) {
        Workers workers = background.platform.startedService(Workers.class);
        return new BtObject()
                .put("queued", workers == null ? 0L : workers.waitingJobs())
                .put("completed", background.jobsCompleted.sum())
                .put("rejected", background.jobsRejected.sum())
                .put("skipped", background.jobsSkipped.sum());
    }

    private static BtObject timer(Background background) {
        // Each active timer has one firing ahead of it, and a cancelled one leaves the queue at once.
        long active = background.timers.used();
        return new BtObject()
                .put("runtime_started", background.timers.granted() > 0)
                .put("active", active)
                .put("queued", active)
                .put("limit", background.platform.settings().value(Setting.TIMER_LIMIT));
    }
}
