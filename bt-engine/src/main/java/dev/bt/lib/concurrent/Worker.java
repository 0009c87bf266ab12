package dev.bt.lib.concurrent;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import dev.bt.runtime.text.Spelling;
import java.util.List;

/** The handle of a worker file. It stays good when an edit or a failure has the file loaded again. */
public final class Worker extends Handle {
    private final Background background;
    private final String work;
    private volatile Crew crew;
    private volatile boolean closed;

    Worker(Background background, Crew crew) {
        super("Worker");
        this.background = background;
        this.work = "A job of the worker ".concat(crew.unit.source().name());
        this.crew = crew;
    }

    @Builtin(name = "rpc", added = true, doc = """
                    Has a worker call its `pub fn` of that name, waits, and gives the value. What the handler throws is \
                    thrown here, and so is the message of a fault. A job whose request has expired does not start.""", inRequest = InRequest.LIMITED)
    public static Object rpc(Run run, Worker worker, String name, Object... args) {
        if (worker.crew.isOnlyRuntime(run)) {
            throw new Fault("rpc() to its own worker would wait for ever; call " + name + "() directly instead");
        }
        Task task = new Task(worker.background, worker.work, false);
        Job job = new Job.Call(name, Copier.arguments(args), task, run.deadline());
        JobQueue queue = worker.submit(job);
        Result result;
        try {
            result = task.waitUntilDone(run);
        } catch (Fault stopped) {
            queue.withdraw(job);
            throw stopped;
        }
        Failure failure = Task.read(result);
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
        submit(new Job.Call(name, Copier.arguments(args), task, null));
        return task;
    }

    @Builtin(name = "stream", doc = """
                    Queues a call of the `pub fn` of that name and gives a Stream of what it yields. The handler keeps \
                    its runtime busy until it returns or the stream is closed.""")
    public Stream stream(Run run, String name, Object... args) {
        Object[] copies = Copier.arguments(args);
        Stream stream = new Stream(run, work, Stream.DEFAULT_CAPACITY, false, Deadline.none());
        Job job = new Job.Feed(name, copies, stream);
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
        List<Job> unfinished;
        synchronized (this) {
            closed = true;
            unfinished = crew.jobs.close();
        }
        for (Job job : unfinished) {
            if (job instanceof Job.Call call && !run.inRequest()) {
                call.task.whenDone(Scheduler.of(run).keepAlive()::close);
            }
        }
    }

    Crew crew() {
        return crew;
    }

    boolean isClosed() {
        return closed;
    }

    /** Sends new jobs to another crew, and lets the present one finish what it has. */
    synchronized void replaceCrew(Crew next) {
        Crew previous = crew;
        crew = next;
        closed = false;
        previous.jobs.close();
    }

    private JobQueue submit(Job job) {
        while (true) {
            Crew current = crew;
            requireHandler(current.unit, job.handler);
            if (current.jobs.add(job)) {
                return current.jobs;
            }
            Failure breakdown = current.breakdown();
            if (current != crew) {
                continue;
            } else if (breakdown == null) {
                throw new Fault(
                        "the worker " + current.unit.source().name() + " is closed; defworker() starts it again");
            }
            job.deliver(new Result(Nil.EMPTY, breakdown));
            return current.jobs;
        }
    }

    private static void requireHandler(Unit unit, String name) {
        if (!unit.handlers().contains(name)) {
            throw new Fault("the worker " + unit.source().name() + " has no 'pub fn " + name + "'"
                    + Spelling.suggestion(name, unit.handlers()));
        }
    }
}
