package dev.bt.servlet.internal.pool;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.ScriptFrame;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request in the pool. Whoever stops its entry in the queue of deadlines is the one that may answer. */
public final class Job {
    /** Where no places are lent, requests start strictly in the order in which they came. */
    private static final Object ANY_PAGE = new Object();

    final Deadline deadline;

    private final ScriptPool pool;
    private final Work work;
    private final Consumer<Answer> waiter;
    private final Ticket ticket;
    private final long startNanos = System.nanoTime();
    private final ExpiryQueue.Entry expiry = new ExpiryQueue.Entry(this::expire);
    private final ExpiryQueue.@Nullable Entry slowness;
    private volatile @Nullable Thread worker;
    private long allocatedBefore;
    private boolean hasLeftWorker;
    private @Nullable Expiry expired;

    /** Set while the deadline has been answered, but the log waits to learn where the script stops. */
    private boolean owesLog;

    /** The deadline starts now. */
    public Job(ScriptPool pool, Work work, Consumer<Answer> waiter) {
        this.pool = pool;
        this.work = work;
        this.waiter = waiter;
        boolean lendsPlace = pool.bounds.lendsPlaces();
        this.ticket = new Ticket(this, lendsPlace ? work.page() : ANY_PAGE);
        this.deadline = lendsPlace
                ? Deadline.after(pool.timeoutMillis, new PlaceLender(pool, ticket))
                : Deadline.after(pool.timeoutMillis);
        this.slowness = pool.slow == null ? null : new ExpiryQueue.Entry(this::logSlow);
    }

    /** Queues the job, or answers at once that there is no room. */
    public void submit() {
        // First, since another thread may run the job as soon as it is admitted.
        pool.deadlines.start(expiry);
        if (pool.slow != null && slowness != null) {
            pool.slow.start(slowness);
        }
        if (pool.isClosed() || !pool.places.admit(ticket, work.isWholeSite())) {
            refuse();
        } else {
            pool.handOn(pool.places.grant());
        }
    }

    /** Ends a job that is not in the pool and has not run. */
    void refuse() {
        release();
        if (pool.deadlines.stop(expiry)) {
            waiter.accept(Answer.of(pool.noRoom()));
        }
    }

    void run() {
        allocatedBefore = pool.bounds.lendsPlaces() ? Blame.COUNTERS.getCurrentThreadAllocatedBytes() : 0;
        worker = Thread.currentThread();
        Answer answer = null;
        try {
            if (deadline.remainingMillis() > 0 && !deadline.isCancelled()) {
                answer = work.run(deadline);
            }
        } catch (RuntimeException | Error e) {
            answer = Incident.logged(work.describe(), e).plainAnswer();
        } finally {
            // Before the answer, so that the client's next request finds room.
            pool.places.leave(ticket);
            release();
        }
        synchronized (this) {
            hasLeftWorker = true;
        }
        deliver(answer);
        logExpiry();
    }

    private void deliver(@Nullable Answer answer) {
        boolean won = pool.deadlines.stop(expiry);
        long elapsed = elapsedNanos();
        if (won && answer != null && TimeUnit.NANOSECONDS.toMillis(elapsed) < pool.timeoutMillis && !pool.isClosed()) {
            pool.latency.record(elapsed);
            waiter.accept(answer);
            return;
        }
        if (answer != null) {
            answer.close();
        }
        if (won) {
            expire();
        }
    }

    /** Gives the job up because nobody waits for its answer any more. */
    public void cancel() {
        if (pool.deadlines.stop(expiry)) {
            deadline.cancel("The script was stopped because its request has ended");
            leaveQueue();
        }
    }

    /** Answers as at the deadline, unless there has been an answer. */
    public void expireNow() {
        if (pool.deadlines.stop(expiry)) {
            expire();
        }
    }

    private void expire() {
        boolean isShutdown = pool.isClosed();
        Answer answer = isShutdown ? Answer.of(Refusal.stopping()) : expiryAnswer();
        deadline.cancel(isShutdown ? Refusal.stopping().reason() : deadline.expiryMessage());
        leaveQueue();
        if (!isShutdown) {
            pool.timeouts.increment();
            pool.latency.record(elapsedNanos());
        }
        waiter.accept(answer);
        synchronized (this) {
            owesLog = !isShutdown;
        }
        logExpiry();
    }

    public Answer expiryAnswer() {
        return work.expired(expired());
    }

    private synchronized Expiry expired() {
        if (expired == null) {
            expired = new Expiry(this, deadline);
        }
        return expired;
    }

    /** Called after the answer and after the work. The later call logs. */
    private void logExpiry() {
        synchronized (this) {
            if (!owesLog || (hasStarted() && !hasLeftWorker)) {
                return;
            }
            owesLog = false;
        }
        expired().withPlace().log(describe(), null);
    }

    /** What its script has allocated so far, and so the most that it can hold. */
    @SuppressWarnings("deprecation") // Its successor threadId needs Java 19.
    long allocatedBytes() {
        Thread thread = worker;
        return thread == null
                ? 0
                : Math.max(0, Blame.COUNTERS.getThreadAllocatedBytes(thread.getId()) - allocatedBefore);
    }

    boolean hasStarted() {
        return worker != null;
    }

    private void leaveQueue() {
        if (worker == null && pool.places.withdraw(ticket)) {
            release();
        }
    }

    private void release() {
        if (pool.slow != null && slowness != null) {
            pool.slow.stop(slowness);
        }
        work.release();
    }

    private void logSlow() {
        StringBuilder line = new StringBuilder("Slow request: ")
                .append(describe())
                .append(" has taken ")
                .append(elapsedMillis());
        line.append(worker == null ? " ms and still waits for a worker" : " ms");
        frames().stream().limit(20).forEach(frame -> line.append("\n  at ").append(frame));
        ScriptRuntime.log().log(Level.WARNING, line.toString());
    }

    public String describe() {
        return work.describe();
    }

    private long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    public long elapsedMillis() {
        return TimeUnit.NANOSECONDS.toMillis(elapsedNanos());
    }

    /** The script calls that are under way, innermost first. */
    public List<? extends ScriptFrame> frames() {
        Thread thread = worker;
        StackTraceElement[] trace = thread == null ? new StackTraceElement[0] : thread.getStackTrace();
        synchronized (this) {
            // The thread may have gone on to another request.
            return hasLeftWorker ? List.of() : Embedding.framesIn(trace);
        }
    }
}
