package dev.bt.internal.lib.concurrent.worker;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.stream.Stream;
import dev.bt.internal.lib.concurrent.task.Task;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkHandle;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptWorker;
import java.util.List;
import java.util.concurrent.Future;

/** The handle of a worker file. It stays good when an edit or a failure has the file loaded again. */
public final class Worker extends WorkHandle implements ScriptWorker {
    /** What a worker's handles share. Changes hold its monitor. */
    private static final class State {
        volatile WorkerVersion version;
        volatile boolean closed;

        State(WorkerVersion version) {
            this.version = version;
        }
    }

    /** Ends the wait of an {@code rpc} in place of the handler's result. */
    private static final WorkResult TIMED_OUT = new WorkResult(new Object(), null);

    private final BackgroundWork background;
    private final String work;
    private final State state;

    /** Zero if there is none. */
    private final long timeoutMillis;

    Worker(BackgroundWork background, WorkerVersion version) {
        this(background, new State(version), 0);
    }

    private Worker(BackgroundWork background, State state, long timeoutMillis) {
        super("Worker");
        this.background = background;
        this.work = "A job of the worker ".concat(state.version.unit.source().name());
        this.state = state;
        this.timeoutMillis = timeoutMillis;
    }

    @Builtin(name = "with_timeout", added = true, doc = """
                    Gives a handle of the same worker through which `rpc` waits at most `ms` milliseconds, and then \
                    throws `{kind: 'worker', message, code: 'timeout'}`. A job that has not started by then is dropped.""")
    public Worker withTimeout(long ms) {
        if (ms < 1) {
            throw new Fault("with_timeout() needs at least 1 millisecond, found " + ms);
        }
        return new Worker(background, state, ms);
    }

    @Builtin(name = "rpc", added = true, doc = """
                    Has a worker call its `pub fn` of that name, waits, and gives the value. What the handler throws is \
                    thrown here, and so is the message of a fault. A job whose request has expired does not start.""", inRequest = InRequest.LIMITED)
    public static Object rpc(Run run, Worker worker, String name, Object... args) {
        if (worker.version().isOnlyRuntime(run)) {
            throw new Fault("rpc() to its own worker would wait for ever; call " + name + "() directly instead");
        }
        Task task = new Task(worker.background, worker.work, false);
        WorkerJob job = new CallJob(name, Copier.arguments(args), task, run.deadline());
        JobQueue queue = worker.submit(job);
        Future<?> alarm = worker.timeoutMillis == 0
                ? null
                : run.platform().schedule(() -> task.complete(TIMED_OUT), worker.timeoutMillis);
        WorkResult result;
        try {
            result = task.waitUntilDone(run);
        } catch (Fault stopped) {
            queue.withdraw(job);
            throw stopped;
        } finally {
            if (alarm != null) {
                alarm.cancel(false);
            }
        }
        if (TIMED_OUT.equals(result)) {
            queue.withdraw(job);
            throw Thrown.outside(
                    "worker",
                    "the worker " + worker.version().unit.source().name() + " did not answer " + name + "() within "
                            + worker.timeoutMillis + " milliseconds",
                    "timeout");
        }
        WorkFailure failure = result.readFailure();
        if (failure == null) {
            // Nobody else holds this task, so its copy can be the caller's.
            return result.value();
        }
        Object thrown = failure.thrown();
        throw failure.passOn(thrown != null ? thrown : failure.message(run));
    }

    @Builtin(name = "send", doc = """
                    Queues a call of the `pub fn` of that name and gives a Task at once. If the handler throws or \
                    fails, the task's value is `{error: message}`.""")
    public Task send(String name, Object... args) {
        Task task = new Task(background, work, true);
        submit(new CallJob(name, Copier.arguments(args), task, null));
        return task;
    }

    @Builtin(name = "stream", doc = """
                    Queues a call of the `pub fn` of that name and gives a Stream of what it yields. The handler keeps \
                    its runtime busy until it returns or the stream is closed.""")
    public Stream stream(Run run, String name, Object... args) {
        Object[] copies = Copier.arguments(args);
        Stream stream = new Stream(run, work, Stream.DEFAULT_CAPACITY, false, Deadline.none());
        WorkerJob job = new StreamJob(name, copies, stream);
        try {
            JobQueue queue = submit(job);
            stream.production().onCancel(() -> queue.withdraw(job));
        } catch (Fault refused) {
            stream.close();
            throw refused;
        }
        return stream;
    }

    @Builtin(name = "close", doc = """
                    Refuses new jobs, and ends the worker after those that it has. It does not wait, but a command-line \
                    script stays alive until the jobs from `send` are done.""")
    public void close(Run run) {
        List<WorkerJob> unfinished;
        synchronized (state) {
            state.closed = true;
            unfinished = state.version.jobs.close();
        }
        for (WorkerJob job : unfinished) {
            if (job instanceof CallJob call && !run.inRequest()) {
                call.task.whenDone(Scheduler.of(run).keepAlive()::close);
            }
        }
    }

    @Override
    public void post(String handler, Event event) {
        try {
            submit(new EventJob(handler, event, work));
        } catch (Fault closed) {
            event.ended(Ending.NOT_RUNNING);
        }
    }

    WorkerVersion version() {
        return state.version;
    }

    boolean isClosed() {
        return state.closed;
    }

    /** Sends new jobs to another version, and lets the present one finish what it has. */
    void replaceVersion(WorkerVersion next) {
        synchronized (state) {
            WorkerVersion previous = state.version;
            state.version = next;
            state.closed = false;
            previous.jobs.close();
        }
    }

    private JobQueue submit(WorkerJob job) {
        while (true) {
            WorkerVersion current = state.version;
            if (!job.isEvent()) {
                requireHandler(current.unit, job.handler);
            }
            if (current.jobs.add(job)) {
                return current.jobs;
            }
            WorkFailure failure = current.failure();
            if (current != state.version) {
                continue;
            } else if (failure == null) {
                throw new Fault(
                        "the worker " + current.unit.source().name() + " is closed; defworker() starts it again");
            }
            job.deliver(new WorkResult(Nil.EMPTY, failure));
            return current.jobs;
        }
    }

    private static void requireHandler(Unit unit, String name) {
        if (!unit.handlers().contains(name)) {
            throw new Fault("the worker " + unit.source().name() + " has no 'pub fn " + name + "'"
                    + Spelling.suggestion(name, unit.handlers()));
        }
    }

    @Override
    public boolean isShareable() {
        return true;
    }
}
