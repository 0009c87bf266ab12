package dev.bt.it.soak;

import static dev.bt.it.soak.Crowd.expect;

import java.util.function.IntConsumer;

/** Ever new code and keys, none of which may stay in memory. */
final class Churn implements Scenario {
    private static final int BATCH = 1000;

    @Override
    public void run(Trial trial) throws Exception {
        try (Server server = new Server(trial, "-Xmx256m", "-XX:MaxMetaspaceSize=48m", "-DBT_IO_TIMEOUT_MS=120000")) {
            checkFlat(trial, server, "edits", trial.size(5000, 200), 1, edit -> {
                server.write("page.bt", """
                        class Item {
                            n: %1$d
                            new() { this }
                            pub next() { this.n + 1 }
                        }
                        fn find(text) { text.match(/n%1$d/)[0] }
                        row = {key%1$d: Item::new().next()}
                        print `${row.key%1$d} ${find('n%1$d')}`""".formatted(edit));
                expect((edit + 1) + " n" + edit, server.get("/page.bt").body());
            });
            checkBatches(trial, server, "JSON keys", trial.size(1_000_000, 100_000), """
                    ('{"id":1,"k' + n + '":{"j' + n + '":' + n + '}}').parse_json()['k' + n]['j' + n]""");
            checkBatches(
                    trial,
                    server,
                    "eval strings",
                    trial.size(1_000_000, 4000),
                    "eval('({k' + n + ': ' + n + '}).k' + n)");
            server.checkLog(trial);
        }
    }

    /** @param expression gives {@code n} back in a roundabout way */
    private static void checkBatches(Trial trial, Server server, String what, int count, String expression)
            throws InterruptedException {
        server.write("batch.bt", """
                right = 0
                for i in %d {
                    n = int(web.get.first) + i
                    if (%s) == n { right += 1 }
                }
                right""".formatted(BATCH, expression));
        checkFlat(
                trial,
                server,
                what,
                count,
                BATCH,
                first -> expect(
                        String.valueOf(BATCH),
                        server.get("/batch.bt?first=" + first).body()));
    }

    /** The first fifth fills the caches. */
    private static void checkFlat(Trial trial, Server server, String what, int count, int step, IntConsumer work)
            throws InterruptedException {
        int done = 0;
        for (; done < count / 5; done += step) {
            work.accept(done);
        }
        Server.Vitals before = server.vitals();
        for (; done < count; done += step) {
            work.accept(done);
        }
        server.checkReturn(trial, before, "heap", 2 << 10, count + " " + what + ", KiB of heap");
        server.checkReturn(trial, before, "metaspace", 2 << 10, count + " " + what + ", KiB of metaspace");
    }
}
