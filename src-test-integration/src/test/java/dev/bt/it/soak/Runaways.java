package dev.bt.it.soak;

import dev.bt.it.harness.Await;
import dev.bt.it.harness.Reply;
import dev.bt.testing.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Scripts that would take all memory, stack, time or threads, beside a host and a worker that must not suffer. */
final class Runaways implements Scenario {
    /** @param times how often the page is requested */
    private record Runaway(String name, int times, String page) {}

    private static final String LIBRARY = """
            fn hoard() { let head = null; loop { head = {next: head, items: [1, 2.5]} } }
            fn deeper(n) { deeper(n + 1) + 1 }
            fn is_on() { fs('on').is_exists() }
            fn idle(load) { while is_on() { sleep(50) } }
            fn fork() { if is_on() { deftask(fork); deftask(fork); sleep(200) } }
            fn nibble() { let kept = []; for i in 40 { kept.push(text(50000)); sleep(20) }; idle(kept) }
            fn text(size) { 'x'.repeat(size) + rand() }
            """;

    private static final String WORKER = LIBRARY + """
            kept = []
            pub fn run_away() { hoard() }
            pub fn keep(value) { kept.push(value); 1 }
            pub fn stall(load) { idle(load) }
            pub fn listen() { inbox = subscribe('news'); idle(0); inbox.close() }
            inbox = null
            """;

    /** It has allocated far more in its life than any runaway, and holds none of it. */
    private static final String BYSTANDER = """
            calls = 0
            pub fn work() { for i in 2000 { 'x'.repeat(1000000).len() } }
            pub fn count() { calls += 1 }
            """;

    private static final List<Runaway> RUNAWAYS = List.of(
            new Runaway("large values", 1, "kept = []\nloop { kept.push(text(2000000)) }"),
            new Runaway("small values", 1, "hoard()"),
            new Runaway("one growing value", 1, "s = 'x'\nloop { s += s }"),
            new Runaway("a hoard in a task", 1, "task(hoard)"),
            new Runaway("hoards in many tasks", 1, "for i in 30 { deftask(hoard) }"),
            new Runaway("small hoards in very many tasks", 1, "for i in 200 { deftask(nibble) }"),
            new Runaway("a hoard in a worker", 1, "defworker('_worker.bt').send('run_away')"),
            new Runaway("a worker that leaks", 400, "rpc(defworker('_worker.bt'), 'keep', text(1000000))"),
            new Runaway("large waiting tasks", 250, "task(idle, text(2000000))"),
            new Runaway("large waiting jobs", 250, "defworker('_worker.bt').send('stall', text(2000000))"),
            new Runaway(
                    "large unread messages",
                    250,
                    "if web.get.n == '0' { defworker('_worker.bt').send('listen') }\npublish('news', text(2000000))"),
            new Runaway("recursion", 1, "task(deeper, 0)\ndeeper(0)"),
            new Runaway("recursion through eval", 1, "code = 'eval(code)'\neval(code)"),
            new Runaway("a very slow regex", 1, "'a'.repeat(1000000).match(/a{100000}[bc]/)"),
            new Runaway("a regex that remembers too much", 1, "('ab'.repeat(2500000) + 'c').match(/^((a)|(b)|.)*c/)"),
            new Runaway("threads", 1, "loop { deftask(idle, 0) }"),
            new Runaway("threads that start threads", 1, "fork()"));

    @Override
    public void run(Trial trial) throws Exception {
        survive(trial, "G1");
        if (trial.isFull()) {
            // The JVM's own choice on a small machine.
            survive(trial, "Serial");
            survive(trial, "Parallel");
        }
    }

    private static void survive(Trial trial, String collector) throws InterruptedException {
        try (Server server = new Server(
                trial,
                "-Xmx" + trial.size(256, 128) + "m",
                "-XX:+Use" + collector + "GC",
                "-DBT_IO_BLOCKING_WORKERS=2",
                "-DBT_IO_TIMEOUT_MS=" + trial.size(3000, 1500))) {
            server.write("_worker.bt", WORKER);
            server.write("_bystander.bt", BYSTANDER);
            server.write("work.bt", "defworker('_bystander.bt').send('work')");
            server.write("count.bt", "rpc(defworker('_bystander.bt'), 'count')");
            server.write("tidy.bt", "defworker('_worker.bt').close()\nBT.stats().task.threads.active");
            server.write("loop.bt", "loop {}");
            server.get("/work.bt");
            Await.until("the bystander", () -> server.get("/count.bt").status() == 200);
            for (Runaway runaway : RUNAWAYS) {
                release(runaway, server, trial);
            }
            trial.check(
                    server.get("/loop.bt").body().contains("exceeds"), "the deadline still works under " + collector);
            server.checkLog(trial);
        }
    }

    private static void release(Runaway runaway, Server server, Trial trial) throws InterruptedException {
        Server.Vitals before = server.vitals();
        int count = count(server);
        Path on = server.write("on", "");
        server.write("runaway.bt", LIBRARY + runaway.page + "\n'ended'");
        Crowd host = Crowd.pinging(server);
        String outcome = "";
        for (int i = 0; i < runaway.times; i++) {
            Reply reply = server.get("/runaway.bt?n=" + i);
            if (outcome.isEmpty() || reply.status() != 200) {
                outcome =
                        reply.status() + " " + reply.body().lines().findFirst().orElse("");
            }
        }
        Thread.sleep(outcome.startsWith("200") ? trial.size(3000, 700) : 0);
        Folders.delete(on);
        server.get("/tidy.bt");
        server.checkReturn(trial, before, "heap", 12 << 10, runaway.name + " (" + outcome + "); KiB of heap");
        server.checkReturn(trial, before, "threads", Runtime.getRuntime().availableProcessors() + 3L, "threads");
        trial.checkNone(host.finish(), "failures of the host's servlet");
        trial.checkTime(host.slowestMillis() < 10_000, "its slowest answer took " + host.slowestMillis() + " ms");
        trial.check(count(server) > count, "an unrelated worker kept its state");
    }

    private static int count(Server server) {
        AtomicReference<Reply> reply = new AtomicReference<>();
        Await.until("pages work", () -> {
            reply.set(server.get("/count.bt"));
            return reply.get().status() == 200;
        });
        return Integer.parseInt(reply.get().body());
    }
}
