package dev.bt.servlet.internal.pool;

import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The bounded pool on which the scripts of one webapp's requests run. It gives threads to those that get a place. */
public final class ScriptPool implements AutoCloseable {
    private static final int IDLE_SECONDS = 5;

    final int timeoutMillis;
    final PoolBounds bounds;
    final Places places;
    final ExpiryQueue deadlines;
    final @Nullable ExpiryQueue slow;
    final Latency latency = new Latency();
    final LongAdder timeouts = new LongAdder();

    private final ScriptRuntime platform;
    private final ThreadPoolExecutor executor;
    private final LongAdder rejected = new LongAdder();

    public ScriptPool(ScriptRuntime platform) {
        Settings settings = platform.settings();
        this.platform = platform;
        timeoutMillis = settings.number(EngineSettings.IO_TIMEOUT_MS);
        bounds = PoolBounds.of(settings);
        places = new Places(bounds, this::scheduleTick);
        deadlines = new ExpiryQueue(platform, timeoutMillis);
        int slowMillis = settings.number(WebSettings.WEB_SLOW_MS);
        slow = slowMillis == 0 ? null : new ExpiryQueue(platform, slowMillis);
        AtomicInteger serial = new AtomicInteger();
        executor = newExecutor(bounds, work -> platform.newThread("bt-request-" + serial.incrementAndGet(), work));
    }

    /** Only jobs that hold a place reach the executor, so the places bound its threads and its queue. */
    private static ThreadPoolExecutor newExecutor(PoolBounds bounds, ThreadFactory threads) {
        if (!bounds.lendsPlaces()) {
            return new ThreadPoolExecutor(
                    bounds.workers(), bounds.workers(), 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), threads);
        }
        return new ThreadPoolExecutor(0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new IdleThreads(), threads);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A tick is never cancelled.
    private void scheduleTick() {
        platform.schedule(() -> handOn(places.tick()), Places.TICK_MILLIS);
    }

    /** Lets a job that was granted a place go on, and then any others for which there is one. */
    void handOn(@Nullable Ticket granted) {
        for (Ticket ticket = granted; ticket != null; ticket = places.grant()) {
            Thread sleeper = ticket.sleeper;
            if (sleeper == null) {
                start(ticket);
            } else if (sleeper != Thread.currentThread()) {
                LockSupport.unpark(sleeper);
            }
        }
    }

    private void start(Ticket ticket) {
        try {
            executor.execute(() -> work(ticket));
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            places.abandon(ticket);
            ticket.job.refuse();
        }
    }

    /** A thread goes straight on to the next newcomer, which saves a busy site a switch of threads for each request. */
    private void work(Ticket first) {
        Ticket ticket = first;
        while (ticket != null) {
            Ticket current = ticket;
            boolean hasReturned = false;
            try {
                current.user = Thread.currentThread();
                current.job.run();
                hasReturned = true;
            } finally {
                ticket = places.vacate(current);
                if (!hasReturned || (ticket != null && ticket.sleeper != null)) {
                    handOn(ticket);
                    ticket = null;
                } else if (ticket != null) {
                    handOn(places.grant());
                }
            }
            // An interrupt that a script's host function left behind is not meant for the next.
            Thread.interrupted();
        }
    }

    /** The refusal of a request for which there is no room, which this counts. */
    Refusal noRoom() {
        if (isClosed()) {
            return Refusal.stopping();
        }
        rejected.increment();
        return new Refusal(503, "The I/O blocking task queue is full (limit: " + bounds.queueLimit() + ")");
    }

    /** The threads that are not computing: idle ones, and those whose script holds no place. */
    int threadsAtRest() {
        return Math.max(0, executor.getPoolSize() - bounds.workers());
    }

    /** The jobs whose scripts have started, those that compute first. */
    public List<Job> started() {
        return places.startedJobs();
    }

    public PoolCounts counts() {
        return places.counts();
    }

    public long rejected() {
        return rejected.sum();
    }

    public long timeouts() {
        return timeouts.sum();
    }

    public Latency latency() {
        return latency;
    }

    public boolean isStarted() {
        return executor.getLargestPoolSize() > 0;
    }

    public boolean isClosed() {
        return executor.isShutdown();
    }

    /** Cancels and answers every job. The engine then waits for the workers. */
    @Override
    public void close() {
        executor.shutdown();
        deadlines.expireAll();
        handOn(places.openUp());
    }
}
