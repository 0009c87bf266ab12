package dev.bt.lib.concurrent;

import dev.bt.runtime.BtObject;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Run;
import dev.bt.runtime.settings.Setting;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads that run {@code task} calls, in order of submission. */
final class TaskPool implements AutoCloseable {
    /** Marks a run that is in the pool, or that a run in the pool may be waiting for. */
    private record MayHoldUpPool() {}

    private final ThreadPoolExecutor executor;
    private final Background background;
    private final int queueLimit;

    /** The configured number, and one more for each wait that may hold up a thread. */
    private int width;

    private int unfinished;
    private long completed;
    private long rejected;

    private TaskPool(Background background) {
        Platform platform = background.platform;
        this.background = background;
        this.queueLimit = platform.settings().number(Setting.TASK_QUEUE);
        this.width = platform.settings().number(Setting.TASK_WORKERS);
        this.executor = new ThreadPoolExecutor(
                width,
                width,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> platform.newThread("bt-task", work),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    static TaskPool of(Run run) {
        Background background = Background.of(run);
        return run.platform().service(TaskPool.class, platform -> new TaskPool(background));
    }

    static void mayHoldUp(Run run) {
        run.local(MayHoldUpPool.class, ignored -> new MayHoldUpPool());
    }

    /** Makes a wait for tasks. If it may hold up a thread of the pool, another stands in, or they might never start. */
    static void whileWaiting(Run run, Runnable wait) {
        TaskPool pool = run.platform().startedService(TaskPool.class);
        if (pool == null || run.startedLocal(MayHoldUpPool.class) == null) {
            wait.run();
            return;
        }
        pool.background.threads.acquire(1);
        try {
            pool.widen();
            wait.run();
        } finally {
            pool.narrow();
            pool.background.threads.release();
        }
    }

    Task submit(TaskBody body) {
        mayHoldUp(body.run);
        Task task = new Task(background, "A task", false);
        admit();
        executor.execute(() -> {
            Result result = Result.guarding(body::perform);
            finished();
            task.complete(result);
        });
        return task;
    }

    private synchronized void admit() {
        if (unfinished - width >= queueLimit) {
            rejected++;
            throw Fault.limit("The task queue is full: " + queueLimit + " tasks are waiting (BT_TASK_QUEUE)");
        }
        unfinished++;
    }

    private synchronized void finished() {
        unfinished--;
        completed++;
    }

    private synchronized void widen() {
        executor.setMaximumPoolSize(++width);
        executor.setCorePoolSize(width);
    }

    private synchronized void narrow() {
        executor.setCorePoolSize(--width);
        executor.setMaximumPoolSize(width);
    }

    synchronized void report(BtObject section) {
        long running = Math.min(unfinished, width);
        section.put("executor_started", true)
                .put("queued", unfinished - running)
                .put("running", running)
                .put("completed", completed)
                .put("rejected", rejected);
    }

    @Override
    public void close() {
        executor.shutdownNow();
    }
}
