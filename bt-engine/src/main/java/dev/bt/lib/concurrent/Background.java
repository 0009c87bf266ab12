package dev.bt.lib.concurrent;

import dev.bt.runtime.Fault;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.settings.Setting;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What an engine's background work shares: the bounds, the counts and the log of failures. */
final class Background implements AutoCloseable {
    /** What a thread under {@code BT_THREAD_LIMIT} is for. */
    enum Kind {
        DEFTASK,
        STREAM,
        WORKER,
        COROUTINE;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    final Platform platform;
    final Quota threads;
    final Quota timers;
    final UnreadFailures failures;
    final LongAdder jobsCompleted = new LongAdder();
    final LongAdder jobsRejected = new LongAdder();
    final LongAdder jobsSkipped = new LongAdder();

    private final Map<Kind, Long> started = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> active = new EnumMap<>(Kind.class);

    Background(Platform platform) {
        this.platform = platform;
        this.threads = new Quota(
                "deftasks, stream producers, workers and coroutines", Setting.THREAD_LIMIT, platform.settings());
        this.timers = new Quota("active timers", Setting.TIMER_LIMIT, platform.settings());
        this.failures = new UnreadFailures(platform);
    }

    static Background of(Run run) {
        return run.platform().service(Background.class, Background::new);
    }

    /** A run for a worker or a producer: it has no time limit, and prints to the console as it goes. */
    Run newRun(Project project) {
        Run run = BackgroundRuns.create(platform, project, platform.console());
        TaskPool.mayHoldUp(run);
        return run;
    }

    synchronized void reserve(Kind kind, long count) {
        threads.acquire(count);
        started.merge(kind, count, Long::sum);
        active.merge(kind, count, Long::sum);
    }

    synchronized void release(Kind kind) {
        active.merge(kind, -1L, Long::sum);
        threads.release();
    }

    /** Starts a thread that has been {@linkplain #reserve reserved}. */
    void startThread(Kind kind, Runnable work) {
        try {
            platform.newThread("bt-".concat(kind.label()), work).start();
        } catch (OutOfMemoryError e) {
            throw new Fault("the system refuses to start another thread; lower BT_THREAD_LIMIT", e);
        }
    }

    /** Does work on a thread of its own, whose place is free again by the time the result is delivered. */
    void launch(Kind kind, Supplier<Result> work, Consumer<Result> delivery) {
        reserve(kind, 1);
        try {
            startThread(kind, () -> {
                Result result = Result.guarding(work);
                release(kind);
                delivery.accept(result);
            });
        } catch (Fault noThread) {
            release(kind);
            throw noThread;
        }
    }

    synchronized long started(Kind kind) {
        return started.getOrDefault(kind, 0L);
    }

    synchronized long active(Kind kind) {
        return active.getOrDefault(kind, 0L);
    }

    @Override
    public void close() {
        failures.close();
    }
}
