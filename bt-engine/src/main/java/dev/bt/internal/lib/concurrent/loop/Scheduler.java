package dev.bt.internal.lib.concurrent.loop;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.value.Nil;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The event loop of one run: its timers, coroutines and callbacks, one at a time. Other threads may only
 * {@link #post} and close a {@link KeepAlive}; all else belongs to the thread that is running the run.
 */
public final class Scheduler implements AutoCloseable {
    /** Keeps a command-line script from ending until it is closed, which any thread may do, any number of times. */
    public final class KeepAlive implements AutoCloseable {
        private final AtomicBoolean open = new AtomicBoolean(true);

        private KeepAlive() {
            keepAlives.incrementAndGet();
        }

        @Override
        public void close() {
            if (open.getAndSet(false)) {
                keepAlives.decrementAndGet();
                wake();
            }
        }
    }

    /** What is called off when the run ends. */
    interface Cancellable {
        boolean cancel();
    }

    private static final String ENDED = "The script has ended";
    private static final int UNLIMITED = Integer.MAX_VALUE;

    final Run run;
    final Alarms alarms = new Alarms();
    final Set<Cancellable> timers = new HashSet<>();
    final Set<Coroutine> coroutines = new LinkedHashSet<>();

    /** Gives the run back to its own thread. */
    final Signal mainTurn = new Signal();

    /** The coroutine that has the run, or null while the run's own thread has it. */
    @Nullable
    Coroutine current;

    /** Callbacks and coroutines, in the order in which they became ready. */
    private final Deque<Runnable> ready = new ArrayDeque<>();

    private final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
    private final Signal wakeUp = new Signal();
    private final AtomicInteger keepAlives = new AtomicInteger();
    private int stepsLeft;
    private boolean scriptEnded;
    private volatile boolean closed;

    private Scheduler(Run run) {
        this.run = run;
    }

    /** The run's scheduler. Call this on the thread that is running the run. */
    public static Scheduler of(Run run) {
        return run.resources().local(Scheduler.class, Scheduler::new);
    }

    /**
     * Runs the event loop of a command-line script that has ended without failing, until nothing keeps it alive. Call
     * it on the script's thread, before the run is closed.
     *
     * @return {@code ended}, or the failure if the script had failed or the loop is cancelled
     */
    public static Outcome runToEnd(Run run, Outcome ended) {
        Scheduler scheduler = run.resources().startedLocal(Scheduler.class);
        if (scheduler == null || ended instanceof Outcome.Failed) {
            return ended;
        }
        scheduler.scriptEnded = true;
        Outcome loop = run.attempt(() -> {
            scheduler.runWhile(() -> scheduler.hasWork() || scheduler.keepAlives.get() > 0);
            return Nil.EMPTY;
        });
        return loop instanceof Outcome.Failed ? loop : ended;
    }

    /** Lets time pass: a coroutine gives way meanwhile, and other code blocks. */
    public static void sleep(Run run, long millis) {
        Coroutine coroutine = Coroutine.ableToGiveWay(run);
        if (coroutine != null) {
            coroutine.sleep(millis);
        } else {
            run.output().flush();
            run.deadline().sleep(millis);
        }
    }

    /** Whether the run's other coroutines go on while the calling code sleeps. */
    public static boolean givesWay(Run run) {
        return Coroutine.ableToGiveWay(run) != null;
    }

    /**
     * Has the event loop run {@code callback}, which may call script functions; its failure is logged and ends only
     * that call. Callbacks of one thread keep their order. After the run has ended, this does nothing.
     */
    public void post(Runnable callback) {
        send(() -> enqueueCallback(callback));
    }

    /** To be closed after the last {@link #post} that the script must still see. */
    public KeepAlive keepAlive() {
        return new KeepAlive();
    }

    /** Has the loop do some bookkeeping, which runs no script code, before its next step. For any thread. */
    void send(Runnable note) {
        if (!closed) {
            inbox.add(note);
            wake();
        }
    }

    /** Ends the present or next {@link #idle}. For any thread. */
    public void wake() {
        wakeUp.raise();
    }

    void enqueueCallback(Runnable callback) {
        ready.add(() -> call(callback));
    }

    void enqueue(Coroutine coroutine) {
        ready.add(coroutine);
    }

    void dequeue(Coroutine coroutine) {
        ready.remove(coroutine);
    }

    /** Runs until no coroutine or timer is left. */
    void runWhileBusy() {
        runWhile(this::hasWork);
    }

    private boolean hasWork() {
        return !coroutines.isEmpty() || !alarms.isEmpty();
    }

    private void runWhile(BooleanSupplier alive) {
        while (true) {
            runSteps(UNLIMITED);
            if (alive.getAsBoolean()) {
                idle();
            } else if (inbox.isEmpty()) {
                // Tested last, because a poster posts first and lets go of its keep-alive afterwards.
                return;
            }
        }
    }

    /** Runs what is ready now, but not what that makes ready. */
    public void runReady() {
        collect();
        runSteps(ready.size());
    }

    private void runSteps(int most) {
        int outer = stepsLeft;
        stepsLeft = most;
        try {
            checkNotStopping();
            while (peek() != null) {
                take().run();
                checkNotStopping();
            }
        } finally {
            stepsLeft = outer;
        }
    }

    /** Takes the next step if it is a coroutine, which saves a switch to the loop's thread and back. */
    @Nullable
    Coroutine takeCoroutine() {
        return !isStopping() && peek() instanceof Coroutine ? (Coroutine) take() : null;
    }

    private @Nullable Runnable peek() {
        if (stepsLeft == 0) {
            return null;
        }
        collect();
        return ready.peek();
    }

    private Runnable take() {
        if (stepsLeft != UNLIMITED) {
            stepsLeft--;
        }
        return ready.remove();
    }

    /** Makes ready what other threads have sent and what has fallen due. */
    void collect() {
        for (Runnable note = inbox.poll(); note != null; note = inbox.poll()) {
            note.run();
        }
        alarms.runDue();
    }

    /** Waits until there may be something to do. */
    public void idle() {
        if (ready.isEmpty()) {
            wakeUp.await(run.deadline(), alarms.nanosToNext());
        }
    }

    private void call(Runnable callback) {
        if (scriptEnded) {
            run.globals().clearIncluded();
        }
        Outcome outcome = run.attempt(() -> {
            callback.run();
            return Nil.EMPTY;
        });
        run.output().flush();
        report("A callback", outcome);
    }

    /** Logs a step's failure. The run's cancellation is none: {@link #checkNotStopping} raises it again. */
    void report(String step, Outcome outcome) {
        if (outcome instanceof Outcome.Failed failed
                && !(failed.cause() instanceof Cancelled && run.deadline().isCancelled())) {
            WorkFailure.of(failed.cause()).log(step);
        }
    }

    /** Whether the run was cancelled. While its deferred blocks run, the deadline alone does not tell. */
    boolean isStopping() {
        Deadline deadline = run.deadline();
        return deadline.isCancelled() || deadline.isCleanup();
    }

    void checkNotStopping() {
        if (isStopping()) {
            run.checkDeadline();
            throw new Cancelled(ENDED);
        }
    }

    /** Drops timers and callbacks, and unwinds the coroutines so that their deferred blocks run. */
    @Override
    public void close() {
        closed = true;
        if (!coroutines.isEmpty() && !isStopping()) {
            run.deadline().cancel(ENDED);
        }
        while (!coroutines.isEmpty()) {
            coroutines.iterator().next().stop();
        }
        for (Cancellable timer : List.copyOf(timers)) {
            timer.cancel();
        }
        ready.clear();
        inbox.clear();
    }
}
