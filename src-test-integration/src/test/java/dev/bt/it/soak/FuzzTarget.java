package dev.bt.it.soak;

import dev.bt.internal.exec.Platform;
import dev.bt.it.harness.Await;
import dev.bt.spi.text.LogText;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One parser under fuzzing: the threads that feed it, and what they have found. */
final class FuzzTarget {
    private static final int SLOW_MILLIS = 2000;
    private static final int FEWEST_INPUTS = 100;
    private static final int LONGEST_MESSAGE = 200;

    /** A request crosses several threads, and each waits its turn behind the other targets. These overlap the waits. */
    private static final int REQUESTS_AT_ONCE = 32;

    private final String name;
    private final List<String> samples;
    private final Predicate<String> accepts;
    private final int threadCount;
    private final LongSupplier nanos;
    private final List<Thread> threads = new ArrayList<>();
    private final List<String> unclean = Collections.synchronizedList(new ArrayList<>());
    private final Set<List<StackTraceElement>> places = ConcurrentHashMap.newKeySet();
    private final LongAdder inputs = new LongAdder();
    private final LongAdder accepted = new LongAdder();
    private long slowestMillis;
    private String slowestInput = "";

    private FuzzTarget(
            String name, List<String> samples, Predicate<String> accepts, int threadCount, LongSupplier nanos) {
        this.name = name;
        this.samples = samples;
        this.accepts = accepts;
        this.threadCount = threadCount;
        this.nanos = nanos;
    }

    /**
     * A parser that works on the calling thread. It is timed by the processor, which a busy machine does not distort.
     *
     * @param accepts tells a result from a clean error, and throws for anything else
     */
    static FuzzTarget called(String name, List<String> samples, Predicate<String> accepts) {
        return new FuzzTarget(name, samples, accepts, 1, ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    /** A parser behind a server. */
    static FuzzTarget requested(String name, List<String> samples, Predicate<String> accepts) {
        return new FuzzTarget(name, samples, accepts, REQUESTS_AT_ONCE, System::nanoTime);
    }

    void start(Platform platform, Trial trial) {
        for (int i = 0; i < threadCount; i++) {
            Mutator mutator = new Mutator(samples, trial.seed() + i);
            threads.add(platform.newThread(name, () -> feed(mutator, trial)));
        }
        threads.forEach(Thread::start);
    }

    private void feed(Mutator mutator, Trial trial) {
        long end = System.nanoTime() + trial.duration().toNanos();
        while (System.nanoTime() - end < 0 || inputs.sum() < FEWEST_INPUTS) {
            String text = mutator.next();
            inputs.increment();
            try {
                attempt(text);
            } catch (RuntimeException | Error e) {
                note(e, text, trial);
            }
        }
    }

    /** Keeps the first input for each place that fails. */
    private void note(Throwable failure, String text, Trial trial) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        List<StackTraceElement> place = Stream.of(cause.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.bt."))
                .limit(2)
                .toList();
        if (places.add(place)) {
            unclean.add(
                    LogText.clipped(failure.toString(), LONGEST_MESSAGE) + " at " + place + " for " + trial.keep(text));
        }
    }

    private void attempt(String text) {
        long start = nanos.getAsLong();
        if (accepts.test(text)) {
            accepted.increment();
        }
        if (millisSince(start) > SLOW_MILLIS) {
            // Once more, since a pause of the machine is not the input's fault.
            start = nanos.getAsLong();
            boolean unused = accepts.test(text);
        }
        noteTime(text, millisSince(start));
    }

    private long millisSince(long start) {
        return (nanos.getAsLong() - start) / 1_000_000;
    }

    private synchronized void noteTime(String text, long millis) {
        if (millis > slowestMillis) {
            slowestMillis = millis;
            slowestInput = text;
        }
    }

    /** Waits for the end of the trial, and checks the findings. */
    void finish(Trial trial) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join(trial.duration().plus(Await.PATIENCE).toMillis());
            if (thread.isAlive()) {
                trial.check(false, name + " hangs at " + List.of(thread.getStackTrace()));
                return;
            }
        }
        trial.checkNone(unclean, "kinds of unclean failure in " + inputs + " " + name + " inputs");
        trial.check(
                accepted.sum() > 0 && accepted.sum() < inputs.sum(), accepted + " " + name + " inputs were accepted");
        trial.checkTime(
                slowestMillis <= SLOW_MILLIS,
                "the slowest " + name + " input took " + slowestMillis + " ms"
                        + (slowestMillis > SLOW_MILLIS ? ": " + trial.keep(slowestInput) : ""));
    }
}
