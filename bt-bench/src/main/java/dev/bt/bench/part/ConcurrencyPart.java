package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import dev.bt.engine.Engine;
import dev.bt.engine.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;

/** The cost of passing work between runtimes, each kind beside the plain JDK way of doing the same. */
final class ConcurrencyPart implements Part {
    /** Does {@code count} operations and gives the sum of 1 to {@code count}, as proof that it did. */
    private interface Workload {
        long run(int count) throws InterruptedException, ExecutionException;
    }

    private static final int ROUNDS = 9;
    private static final double TARGET = 2;
    private static final int STREAM_BUFFER = 64;

    private static final String RPC = """
            worker = defworker('adder.bt')
            sum = 0
            for n in 1..count { sum = rpc(worker, 'add', sum, n) }
            sum""";

    private static final String SWITCH = """
            sum = 0
            n = 0
            for 2 { spawn(fn() { while n < count { n += 1; sum += n; yield() } }) }
            vwait()
            sum""";

    private static final String STREAM = """
            sum = 0
            for n in stream(fn() { for n in 1..count { yield(n) } }, {buffer_size: %d}) { sum += n }
            sum""".formatted(STREAM_BUFFER);

    private record Contest(String name, int count, String script, String peerName, Workload peer) {}

    private static final List<Contest> CONTESTS = List.of(
            new Contest("rpc round trip", 20_000, RPC, "single-thread executor", ConcurrencyPart::executor),
            new Contest("coroutine switch", 20_000, SWITCH, "SynchronousQueue hand-off", ConcurrencyPart::handOff),
            new Contest("stream value", 500_000, STREAM, "ArrayBlockingQueue", ConcurrencyPart::queue));

    @Override
    public void run(Options options) throws InterruptedException, ExecutionException {
        Table table = new Table(
                "Concurrency",
                "The median time of one operation, over rounds that take turns with the peer's after a warm-up.",
                List.of("Operation", "bt ns", "Peer", "Peer ns", "BT's cost"));
        try (Engine engine =
                Engine.builder().root(Options.HOME.resolve("concurrency")).build()) {
            for (Contest contest : CONTESTS) {
                Script script = engine.compile(contest.script);
                Workload bt = count -> (Long) Objects.requireNonNull(
                        script.run(Map.of("count", count)).value());
                compare(contest, bt, options.scaled(ROUNDS), table);
            }
        }
    }

    private static void compare(Contest contest, Workload bt, int rounds, Table table)
            throws InterruptedException, ExecutionException {
        nanosEach(bt, contest);
        nanosEach(contest.peer, contest);
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            ours.add(nanosEach(bt, contest));
            theirs.add(nanosEach(contest.peer, contest));
        }
        double btNanos = Timing.median(ours);
        double peerNanos = Timing.median(theirs);
        table.row(
                contest.name,
                Table.number(btNanos),
                contest.peerName,
                Table.number(peerNanos),
                Table.atMost(btNanos / peerNanos, TARGET));
    }

    private static double nanosEach(Workload workload, Contest contest)
            throws InterruptedException, ExecutionException {
        long start = System.nanoTime();
        long sum = workload.run(contest.count);
        long nanos = System.nanoTime() - start;
        if (sum != (long) contest.count * (contest.count + 1) / 2) {
            throw new BenchFailure(contest.name + " gave the wrong sum " + sum);
        }
        return (double) nanos / contest.count;
    }

    private static long executor(int count) throws InterruptedException, ExecutionException {
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try {
            long sum = 0;
            for (long n = 1; n <= count; n++) {
                long a = sum;
                long b = n;
                sum = worker.submit(() -> a + b).get();
            }
            return sum;
        } finally {
            worker.shutdown();
        }
    }

    /** Each round trip is two hand-offs, so {@code count} must be even. */
    private static long handOff(int count) throws InterruptedException, ExecutionException {
        BlockingQueue<Long> there = new SynchronousQueue<>();
        BlockingQueue<Long> back = new SynchronousQueue<>();
        inBackground(() -> {
            for (long n = 2; n <= count; n += 2) {
                back.put(there.take() + n);
            }
            return count;
        });
        long sum = 0;
        for (long n = 1; n <= count; n += 2) {
            there.put(sum + n);
            sum = back.take();
        }
        return sum;
    }

    private static long queue(int count) throws InterruptedException {
        BlockingQueue<Long> buffer = new ArrayBlockingQueue<>(STREAM_BUFFER);
        inBackground(() -> {
            for (long n = 1; n <= count; n++) {
                buffer.put(n);
            }
            return count;
        });
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += buffer.take();
        }
        return sum;
    }

    private static void inBackground(Callable<Integer> work) {
        new Thread(new FutureTask<>(work)).start();
    }
}
