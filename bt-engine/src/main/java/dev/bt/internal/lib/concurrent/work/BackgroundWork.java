package dev.bt.internal.lib.concurrent.work;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.spi.Backlog;
import dev.bt.spi.value.Fault;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an engine's background work shares: the bounds, the counts and the log of failures. */
public final class BackgroundWork implements AutoCloseable {
    public final Platform platform;
    public final Quota threads;
    public final Quota timers;
    public final UnreadFailures failures;
    public final Backlog backlog;

    private final Map<ThreadKind, Long> started = new EnumMap<>(ThreadKind.class);
    private final Map<ThreadKind, Long> active = new EnumMap<>(ThreadKind.class);

    private BackgroundWork(Platform platform) {
        this.platform = platform;
        this.threads = new Quota(
                "deftasks, stream producers, workers and coroutines", WorkSettings.THREAD_LIMIT, platform.settings());
        this.timers = new Quota("active timers", WorkSettings.TIMER_LIMIT, platform.settings());
        this.failures = new UnreadFailures(platform);
        this.backlog = Objects.requireNonNullElseGet(platform.startedService(Backlog.class), Backlog::new);
    }

    public static BackgroundWork of(Run run) {
        return run.platform().service(BackgroundWork.class, BackgroundWork::new);
    }

    /** For reading the counts: those of an engine that has done no background work are all 0. */
    public static BackgroundWork peek(Platform platform) {
        BackgroundWork started = platform.startedService(BackgroundWork.class);
        return started != null ? started : new BackgroundWork(platform);
    }

    public synchronized void reserve(ThreadKind kind, long count) {
        threads.acquire(count);
        started.merge(kind, count, Long::sum);
        active.merge(kind, count, Long::sum);
    }

    public synchronized void release(ThreadKind kind) {
        active.merge(kind, -1L, Long::sum);
        threads.release();
    }

    /** Starts a thread that has been {@linkplain #reserve reserved}. */
    public void startThread(ThreadKind kind, Runnable work) {
        try {
            platform.newThread("bt-".concat(kind.label()), work).start();
        } catch (OutOfMemoryError e) {
            throw new Fault("the system refuses to start another thread; lower BT_THREAD_LIMIT", e);
        }
    }

    /** Does work on a thread of its own, whose place is free again by the time the result is delivered. */
    public void launch(ThreadKind kind, Supplier<WorkResult> work, Consumer<WorkResult> delivery) {
        reserve(kind, 1);
        try {
            startThread(kind, () -> {
                WorkResult result = WorkResult.guarding(work);
                release(kind);
                delivery.accept(result);
            });
        } catch (Fault noThread) {
            release(kind);
            throw noThread;
        }
    }

    public synchronized long started(ThreadKind kind) {
        return started.getOrDefault(kind, 0L);
    }

    public synchronized long active(ThreadKind kind) {
        return active.getOrDefault(kind, 0L);
    }

    @Override
    public void close() {
        failures.close();
    }
}
