package dev.bt.servlet.internal.pool;

import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The bounded pool on which the scripts of one webapp's requests run. */
public final class ScriptPool implements AutoCloseable {
    final int timeoutMillis;
    final ThreadPoolExecutor executor;
    final ExpiryQueue deadlines;
    final @Nullable ExpiryQueue slow;
    final Latency latency = new Latency();
    final LongAdder timeouts = new LongAdder();

    private final int workers;
    private final int queueLimit;

    /**
     * Jobs that wait or run. The executor's queue cannot judge: it also holds jobs that idle workers are about to take.
     */
    private final AtomicInteger admitted = new AtomicInteger();

    private final LongAdder completed = new LongAdder();
    private final LongAdder rejected = new LongAdder();

    /** What each worker is doing. */
    private final Map<Thread, AtomicReference<@Nullable Job>> jobsByWorker = new ConcurrentHashMap<>();

    public ScriptPool(ScriptRuntime platform) {
        Settings settings = platform.settings();
        timeoutMillis = settings.number(EngineSettings.IO_TIMEOUT_MS);
        workers = settings.number(EngineSettings.IO_BLOCKING_WORKERS);
        queueLimit = settings.number(EngineSettings.IO_BLOCKING_QUEUE);
        deadlines = new ExpiryQueue(platform, timeoutMillis);
        int slowMillis = settings.number(WebSettings.WEB_SLOW_MS);
        slow = slowMillis == 0 ? null : new ExpiryQueue(platform, slowMillis);
        AtomicInteger serial = new AtomicInteger();
        executor = new ThreadPoolExecutor(
                workers, workers, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(workers + queueLimit), work -> {
                    Thread thread = platform.newThread("bt-request-" + serial.incrementAndGet(), work);
                    jobsByWorker.put(thread, new AtomicReference<>());
                    return thread;
                });
    }

    boolean admit() {
        for (int count = admitted.get(); count < workers + queueLimit; count = admitted.get()) {
            if (admitted.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    void leave() {
        admitted.decrementAndGet();
    }

    Refusal queueFull() {
        rejected.increment();
        return new Refusal(503, "The I/O blocking task queue is full (limit: " + queueLimit + ")");
    }

    void started(Job job) {
        ownSlot().setRelease(job);
    }

    void ended() {
        ownSlot().setRelease(null);
        completed.increment();
    }

    private AtomicReference<@Nullable Job> ownSlot() {
        return Objects.requireNonNull(jobsByWorker.get(Thread.currentThread()));
    }

    public List<Job> running() {
        List<Job> jobs = new ArrayList<>();
        for (AtomicReference<@Nullable Job> slot : jobsByWorker.values()) {
            Job job = slot.get();
            if (job != null) {
                jobs.add(job);
            }
        }
        return jobs;
    }

    public int queued() {
        return executor.getQueue().size();
    }

    public long completed() {
        return completed.sum();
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
        return !jobsByWorker.isEmpty();
    }

    public boolean isClosed() {
        return executor.isShutdown();
    }

    /** Cancels and answers every job. The engine then waits for the workers. */
    @Override
    public void close() {
        executor.shutdown();
        deadlines.expireAll();
    }
}
