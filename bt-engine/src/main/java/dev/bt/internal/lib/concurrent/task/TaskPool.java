package dev.bt.internal.lib.concurrent.task;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.lib.concurrent.work.WorkSettings;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The threads that run {@code task} calls, in order of submission. */
public final class TaskPool implements AutoCloseable {
    private final ThreadPoolExecutor executor;
    private final BackgroundWork background;
    private final int queueLimit;

    /** The configured number, and one more for each wait that may hold up a thread. */
    private int width;

    private int unfinished;
    private long completed;
    private long rejected;

    private TaskPool(BackgroundWork background) {
        Platform platform = background.platform;
        this.background = background;
        this.queueLimit = platform.settings().number(WorkSettings.TASK_QUEUE);
        this.width = platform.settings().number(WorkSettings.TASK_WORKERS);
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
        BackgroundWork background = BackgroundWork.of(run);
        return run.platform().service(TaskPool.class, platform -> new TaskPool(background));
    }

    /** Makes a wait for tasks. If it may hold up a thread of the pool, another stands in, or they might never start. */
    static void whileWaiting(Run run, Runnable wait) {
        TaskPool pool = run.platform().startedService(TaskPool.class);
        if (pool == null || !BackgroundRuns.mayHoldUpPool(run)) {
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

    void submit(TaskBody body, Consumer<WorkResult> delivery) {
        BackgroundRuns.markMayHoldUpPool(body.run);
        admit();
        executor.execute(() -> {
            WorkResult result = WorkResult.guarding(body::perform);
            finished();
            delivery.accept(result);
        });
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

    /** The pool's figures in {@code BT.stats()}. */
    public static BtObject report(Platform platform) {
        BtObject section = new BtObject()
                .put("executor_started", false)
                .put("queue_limit", platform.settings().value(WorkSettings.TASK_QUEUE))
                .put("workers", platform.settings().value(WorkSettings.TASK_WORKERS))
                .put("queued", 0L)
                .put("running", 0L)
                .put("completed", 0L)
                .put("rejected", 0L);
        TaskPool pool = platform.startedService(TaskPool.class);
        if (pool != null) {
            pool.reportInto(section);
        }
        return section;
    }

    private synchronized void reportInto(BtObject section) {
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
