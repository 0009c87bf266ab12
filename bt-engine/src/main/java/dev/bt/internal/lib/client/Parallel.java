package dev.bt.internal.lib.client;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Deadline;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Numbered jobs that several threads share. The jobs run no script code, and end by themselves at the deadline. */
public final class Parallel {
    private final int count;
    private final AtomicInteger taken = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    private Parallel(int count) {
        this.count = count;
    }

    /**
     * Runs {@code worker} on up to {@code width} threads, this one included, and waits for them all. Then it throws the
     * first failure, if there was one.
     */
    public static void share(Run run, int count, int width, Consumer<Parallel> worker) {
        Parallel jobs = new Parallel(count);
        List<Thread> helpers = new ArrayList<>();
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            jobs.attempt(() -> {
                for (int i = 1; i < Math.min(count, width); i++) {
                    Thread helper =
                            run.platform().newThread("bt-parallel", () -> jobs.attempt(() -> worker.accept(jobs)));
                    helper.start();
                    helpers.add(helper);
                }
                worker.accept(jobs);
            });
            for (Thread helper : helpers) {
                helper.join();
            }
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
        run.checkDeadline();
        Throwable first = jobs.failure.get();
        if (first instanceof Error error) {
            throw error;
        }
        if (first != null) {
            throw (RuntimeException) first;
        }
    }

    private void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
        }
    }

    /** The number of the next job, or -1 once none is left or one has failed. */
    public int next() {
        int index = taken.getAndIncrement();
        return index < count && failure.get() == null ? index : -1;
    }
}
