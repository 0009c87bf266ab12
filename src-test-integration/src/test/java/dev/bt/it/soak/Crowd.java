package dev.bt.it.soak;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;

/** Threads that each repeat an errand until they are stopped. */
final class Crowd {
    /** It throws if something is wrong. */
    interface Errand {
        void run() throws Exception;
    }

    private final List<Thread> threads = new ArrayList<>();
    private final List<String> mishaps = Collections.synchronizedList(new ArrayList<>());
    private final LongAdder rounds = new LongAdder();
    private final AtomicLong slowestNanos = new AtomicLong();
    private volatile boolean isStopped;

    Crowd(int size, int pauseMillis, IntFunction<Errand> errands) {
        for (int i = 0; i < size; i++) {
            Errand errand = errands.apply(i);
            Thread thread = new Thread(() -> repeat(errand, pauseMillis));
            thread.setDaemon(true);
            threads.add(thread);
        }
        threads.forEach(Thread::start);
    }

    /** One visitor of the host's own servlet. */
    static Crowd pinging(Server server) {
        return new Crowd(
                1, 20, i -> () -> expect("pong", server.get("/host/ping").body()));
    }

    static void expect(Object wanted, Object found) {
        if (!wanted.equals(found)) {
            throw new AssertionError("expected " + wanted + " but got " + found);
        }
    }

    private void repeat(Errand errand, int pauseMillis) {
        while (!isStopped) {
            try {
                long start = System.nanoTime();
                errand.run();
                slowestNanos.accumulateAndGet(System.nanoTime() - start, Math::max);
                rounds.increment();
                Thread.sleep(pauseMillis);
            } catch (Exception | AssertionError e) {
                String text = e.toString();
                mishaps.add(text.substring(0, Math.min(300, text.length())));
            }
        }
    }

    /** Lets no errand start. */
    void stop() {
        isStopped = true;
    }

    /** Waits for the errands that are under way, and gives what went wrong. */
    List<String> finish() throws InterruptedException {
        stop();
        for (Thread thread : threads) {
            thread.join();
        }
        return mishaps;
    }

    long rounds() {
        return rounds.sum();
    }

    long slowestMillis() {
        return slowestNanos.get() / 1_000_000;
    }
}
