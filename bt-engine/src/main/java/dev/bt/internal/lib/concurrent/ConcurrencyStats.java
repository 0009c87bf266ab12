package dev.bt.internal.lib.concurrent;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.concurrent.task.TaskPool;
import dev.bt.internal.lib.concurrent.topic.Subscribers;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.ThreadKind;
import dev.bt.internal.lib.concurrent.work.WorkSettings;
import dev.bt.internal.lib.concurrent.worker.Workers;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Settings;

/** The figures of background work in {@code BT.stats()}. Asking for them starts nothing. */
public final class ConcurrencyStats {
    private ConcurrencyStats() {}

    /** An object of the sections {@code task} and {@code timer}. The first has a part for each kind of work. */
    public static BtObject stats(Platform platform) {
        BackgroundWork background = BackgroundWork.peek(platform);
        return new BtObject().put("task", task(background)).put("timer", timer(background));
    }

    private static BtObject task(BackgroundWork background) {
        Platform platform = background.platform;
        Settings settings = platform.settings();
        BtObject section = TaskPool.report(platform);
        BtObject threads = new BtObject()
                .put("active", background.threads.used())
                .put("limit", settings.value(WorkSettings.THREAD_LIMIT))
                .put("rejected", background.threads.refused());
        section.put("threads", threads);
        for (ThreadKind kind : ThreadKind.values()) {
            section.put(
                    kind.label(),
                    new BtObject().put("active", background.active(kind)).put("started", background.started(kind)));
        }
        return section.put("jobs", Workers.report(platform)).put("pubsub", Subscribers.report(platform));
    }

    private static BtObject timer(BackgroundWork background) {
        // Each active timer has one firing ahead of it, and a cancelled one leaves the queue at once.
        long active = background.timers.used();
        return new BtObject()
                .put("runtime_started", background.timers.granted() > 0)
                .put("active", active)
                .put("queued", active)
                .put("limit", background.platform.settings().value(WorkSettings.TIMER_LIMIT));
    }
}
