package dev.bt.internal.platform;

import dev.bt.spi.ScriptRuntime;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The one timer thread of an engine, started when it is first needed. */
final class EngineTimer {
    private final ScriptRuntime runtime;
    private volatile @Nullable ScheduledThreadPoolExecutor executor;

    EngineTimer(ScriptRuntime runtime) {
        this.runtime = runtime;
    }

    Future<?> schedule(Runnable action, long delayMillis) {
        ScheduledThreadPoolExecutor started = executor;
        return (started != null ? started : start()).schedule(action, delayMillis, TimeUnit.MILLISECONDS);
    }

    private synchronized ScheduledThreadPoolExecutor start() {
        ScheduledThreadPoolExecutor started = executor;
        if (started == null) {
            started = new ScheduledThreadPoolExecutor(
                    1,
                    work -> runtime.newThread("bt-timer", () -> keepTime(work)),
                    new ThreadPoolExecutor.DiscardPolicy());
            started.setRemoveOnCancelPolicy(true);
            if (runtime.isClosed()) {
                started.shutdown();
            }
            executor = started;
        }
        return started;
    }

    /** Even waiting takes memory. In a full heap the executor loses its thread, and cannot start the next. */
    private void keepTime(Runnable worker) {
        boolean isLost = false;
        do {
            try {
                if (isLost) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
                    Objects.requireNonNull(executor).prestartCoreThread();
                } else {
                    worker.run();
                }
                return;
            } catch (OutOfMemoryError e) {
                isLost = true;
            }
        } while (!runtime.isClosed());
    }

    synchronized void stop() {
        ScheduledThreadPoolExecutor started = executor;
        if (started != null) {
            started.shutdownNow();
        }
    }
}
