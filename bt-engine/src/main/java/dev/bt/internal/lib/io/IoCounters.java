package dev.bt.internal.lib.io;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.value.BtObject;
import java.util.concurrent.atomic.LongAdder;

/** Counts HTTP, MySQL and socket operations for {@code BT.stats().io}. */
public final class IoCounters {
    private final LongAdder active = new LongAdder();
    private final LongAdder completed = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final LongAdder timeouts = new LongAdder();

    private IoCounters() {}

    public static IoCounters of(Platform platform) {
        return platform.service(IoCounters.class, ignored -> new IoCounters());
    }

    /** Starts an operation, which one call of {@link #succeeded} or {@link #failed} must end. */
    public void started() {
        active.increment();
    }

    public void succeeded() {
        completed.increment();
        active.decrement();
    }

    /** Ends an operation that failed. It has {@code timedOut} if its own timeout or the deadline was the cause. */
    public void failed(boolean timedOut) {
        failed.increment();
        timeouts.add(timedOut ? 1 : 0);
        active.decrement();
    }

    public static BtObject stats(Platform platform) {
        IoCounters counters = of(platform);
        return new BtObject()
                .put(
                        "async_runtime_started",
                        counters.active.sum() + counters.completed.sum() + counters.failed.sum() > 0)
                .put("async_active", Math.max(0, counters.active.sum()))
                .put("async_completed", counters.completed.sum())
                .put("async_failed", counters.failed.sum())
                .put("async_timeouts", counters.timeouts.sum());
    }
}
