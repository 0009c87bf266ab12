package dev.bt.internal.lib.concurrent.task;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiter;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiters;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The future outcome of a task, a deftask or a worker's job. Any number of runtimes may hold it. */
public final class Task extends WorkHandle {
    static final String NO_WAITING =
            "a task has no deadline; call a worker with rpc() instead, or poll done() and result()";

    private static final int MOST_CALLBACKS = 1024;

    /** How many of a run's {@code on_done} callbacks have not been called yet. */
    private static final class PendingCallbacks {
        int count;
    }

    private final BackgroundWork background;
    private final String work;
    private final boolean failureIsValue;
    private final List<Runnable> listeners = new ArrayList<>(1);
    private volatile @Nullable WorkResult result;

    /**
     * @param work names it in the log
     * @param failureIsValue whether a failure reads as the value {@code {error: message}}
     */
    public Task(BackgroundWork background, String work, boolean failureIsValue) {
        super("Task");
        this.background = background;
        this.work = work;
        this.failureIsValue = failureIsValue;
    }

    @Builtin(
            name = "done",
            doc = "Whether the task has ended, well or badly. It does not wait.",
            example = "job = task(fn() { 1 })\njob.await()\nprint job.done()",
            prints = "true")
    public boolean done() {
        return result != null;
    }

    @Builtin(
            name = "result",
            doc = "What `await()` would give or raise if the task has ended, and otherwise `empty`.",
            example = "job = task(fn() { 7 })\nwhile !job.done() { sleep(1) }\nprint job.result()",
            prints = "7")
    public Object result(Run run) {
        WorkResult ended = result;
        return ended == null ? Nil.EMPTY : valueOrRaise(ended, run);
    }

    @Builtin(
            name = "await",
            doc = """
                    Waits for the task and gives a copy of its value. What the task threw is thrown again here, and a \
                    fault in the task is a fault here.""",
            example = "try { task(fn() { throw 'no' }).await() } catch e { print e }",
            prints = "no",
            inRequest = InRequest.REJECTED,
            rejection = NO_WAITING)
    public Object await(Run run) {
        return valueOrRaise(join(run), run);
    }

    @Builtin(
            name = "error",
            doc = "The message of the task's throw or fault; `empty` if it succeeded or has not ended.",
            example = "job = deftask(fn() { throw 'no' })\nawait(job)\nprint job.error()",
            prints = "no (line 1)")
    public @Nullable String error(Run run) {
        WorkResult ended = result;
        WorkFailure failure = ended == null ? null : ended.readFailure();
        return failure == null ? null : failure.message(run);
    }

    @Builtin(
            name = "on_done",
            doc = """
                    Has the event loop call `callback(value, problem, status)` when the task has ended; `status` is \
                    `success`, `throw` or `failed`. Gives the task.""",
            example = "task(fn() { 7 }).on_done(fn(value, problem, status) { print status + ' ' + value })",
            prints = "success 7",
            inRequest = InRequest.REJECTED,
            rejection = "a page has no event loop; do the follow-up work inside the task instead")
    public Task onDone(Run run, ScriptFn callback) {
        Scheduler scheduler = Scheduler.of(run);
        PendingCallbacks pending = run.resources().local(PendingCallbacks.class, ignored -> new PendingCallbacks());
        if (pending.count >= MOST_CALLBACKS) {
            throw Fault.limit("At most " + MOST_CALLBACKS + " on_done callbacks may be pending");
        }
        pending.count++;
        Scheduler.KeepAlive alive = scheduler.keepAlive();
        whenDone(() -> {
            scheduler.post(() -> {
                pending.count--;
                callback.call(run, callbackArguments(Objects.requireNonNull(result), callback.context.unit));
            });
            alive.close();
        });
        return this;
    }

    /** Has a shutdown wait for this task. */
    Task accepted() {
        background.backlog.add();
        whenDone(background.backlog::remove);
        return this;
    }

    /** The first outcome counts. A later failure is still logged, since nobody can read it. */
    public void complete(WorkResult ended) {
        background.failures.watch(ended.failure(), work);
        // Under the lock, so that a listener added just now cannot overtake the earlier ones.
        synchronized (this) {
            if (result != null) {
                return;
            }
            result = ended;
            for (Runnable listener : listeners) {
                listener.run();
            }
            listeners.clear();
        }
    }

    /** Runs a listener that never blocks, on the completing thread or at once. */
    public synchronized void whenDone(Runnable listener) {
        if (result != null) {
            listener.run();
        } else {
            listeners.add(listener);
        }
    }

    void forget(Runnable listener) {
        if (result == null) {
            synchronized (this) {
                listeners.remove(listener);
            }
        }
    }

    /** Waits for the outcome, which does not count as reading it. */
    WorkResult join(Run run) {
        if (result == null) {
            TaskPool.whileWaiting(run, () -> waitUntilDone(run));
        }
        return waitUntilDone(run);
    }

    /** As {@link #join}, for work that does not need the pool. */
    public WorkResult waitUntilDone(Run run) {
        while (result == null) {
            ScriptWaiter waiter = ScriptWaiters.create(run);
            whenDone(waiter);
            try {
                waiter.await();
            } finally {
                forget(waiter);
            }
        }
        if (background.platform.isClosed()) {
            // The task may have been stopped a moment before this run, which must not take that for its outcome.
            throw run.deadline().interrupted();
        }
        return Objects.requireNonNull(result);
    }

    /** Waits, and gives the value or else the failure's message. */
    Object valueOrMessage(Run run) {
        WorkResult ended = join(run);
        WorkFailure failure = ended.readFailure();
        return failure == null || failureIsValue ? value(ended, run.caller().unit) : failure.message(run);
    }

    private Object valueOrRaise(WorkResult ended, Run run) {
        WorkFailure failure = ended.readFailure();
        if (failure == null || failureIsValue) {
            return value(ended, run.caller().unit);
        }
        Object thrown = failure.thrown();
        throw thrown != null
                ? failure.passOn(Copier.again(thrown))
                : new Fault("the task failed: " + failure.diagnostic());
    }

    private Object[] callbackArguments(WorkResult ended, @Nullable Unit reader) {
        WorkFailure failure = ended.readFailure();
        if (failure == null || failureIsValue) {
            return new Object[] {value(ended, reader), Nil.EMPTY, "success"};
        }
        Object thrown = failure.thrown();
        return thrown != null
                ? new Object[] {Nil.EMPTY, Copier.again(thrown), "throw"}
                : new Object[] {Nil.EMPTY, failure.diagnostic(), "failed"};
    }

    private static Object value(WorkResult ended, @Nullable Unit reader) {
        WorkFailure failure = ended.failure();
        return failure == null ? Copier.again(ended.value()) : new BtObject().put("error", failure.message(reader));
    }

    @Override
    public boolean isShareable() {
        return true;
    }
}
