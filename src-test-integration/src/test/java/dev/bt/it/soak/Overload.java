package dev.bt.it.soak;

import dev.bt.it.harness.Await;
import dev.bt.testing.MysqlServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Clients of every kind at once: on a small pool ten times as many as it has room for, and then on the default pool. */
final class Overload implements Scenario {
    private static final int WORKERS = 4;
    private static final int QUEUE = 28;
    private static final int PAUSE_MILLIS = 150;
    private static final int MYSQL_CONNECTIONS = 8;
    private static final int IDLE_THREAD_MILLIS = 6000;

    /** Answers in one second. The host's servlet is the yardstick, since the machine's own speed varies. */
    private record Pace(long pages, long pings) {
        double share() {
            return pages / (pings + 1.0);
        }

        @Override
        public String toString() {
            return pages + " pages a second beside " + pings + " of the host's";
        }
    }

    @Override
    public void run(Trial trial) throws Exception {
        String database = MysqlServer.shared().createDatabase("overload");
        Duration half = trial.duration().dividedBy(2);
        System.out.println("With " + WORKERS + " workers and a queue of " + QUEUE + ":");
        overload(trial, half, database, "-DBT_IO_BLOCKING_WORKERS=" + WORKERS, "-DBT_IO_BLOCKING_QUEUE=" + QUEUE);
        System.out.println("With the default pool:");
        overload(trial, half, database);
    }

    private static void overload(Trial trial, Duration duration, String database, String... poolSettings)
            throws Exception {
        List<String> flags = new ArrayList<>(List.of(
                "-Xmx256m",
                "-XX:+UseG1GC",
                "-DBT_IO_TIMEOUT_MS=" + Visitor.DEADLINE_MILLIS,
                "-DBT_WEB_TRANSFER_TIMEOUT_MS=" + trial.size(Visitor.SILENCE_MILLIS, 20_000),
                "-DBT_MYSQL_POOL_MAX_CONNECTIONS=" + MYSQL_CONNECTIONS,
                "-DBT_MYSQL_URL=" + database));
        flags.addAll(List.of(poolSettings));
        try (Server server = new Server(trial, flags.toArray(String[]::new))) {
            Visitor.writePages(server);
            server.write("sleepers.bt", """
                    mysql().query("SELECT COUNT(*) AS n FROM information_schema.PROCESSLIST WHERE INFO = 'SELECT SLEEP(60)'").one().n""");
            Await.until(
                    "the database answers", () -> server.get("/query.bt?id=1").status() == 200);

            // With nobody leaving, the counters must match exactly. It also starts all that starts on first use.
            flood(trial, server, duration.dividedBy(5), false);
            Pace usual = throughput(server, new Visitor.Tally());
            // Threads that are about to end would hide as many that have leaked.
            Thread.sleep(trial.size(IDLE_THREAD_MILLIS, 0));
            Server.Vitals before = server.vitals();
            int filesBefore = server.temporaryFiles();

            Pace recovered = flood(trial, server, duration.multipliedBy(4).dividedBy(5), true);
            trial.checkTime(
                    recovered.share() >= usual.share() / 2,
                    "throughput: " + usual + " before; " + recovered + " one second after the end");
            server.checkReturn(trial, before, "BufferedBytes", 0, "bytes held for clients");
            server.checkReturn(trial, before, "heap", 8 << 10, "KiB of heap");
            server.checkReturn(trial, before, "threads", WORKERS, "threads");
            server.checkReturn(trial, before, "descriptors", MYSQL_CONNECTIONS, "descriptors");
            int files = server.temporaryFiles();
            trial.check(files == filesBefore, "temporary files: " + filesBefore + " before, " + files + " after");
            String sleepers = server.get("/sleepers.bt").body();
            trial.check(sleepers.equals("0"), sleepers + " queries still running on the database server");
            server.checkLog(trial);
        }
    }

    /** Gives the throughput one second after its end. */
    private static Pace flood(Trial trial, Server server, Duration duration, boolean mayLeave)
            throws InterruptedException {
        Server.Vitals before = server.vitals();
        Visitor.Tally tally = new Visitor.Tally();
        Crowd host = Crowd.pinging(server);
        Crowd visitors = new Crowd(
                10 * (WORKERS + QUEUE), PAUSE_MILLIS, i -> new Visitor(server, tally, trial.seed() + i, mayLeave));
        Thread.sleep(duration.toMillis());
        visitors.stop();
        Thread.sleep(1000);
        Pace recovered = throughput(server, tally);

        trial.checkNone(
                visitors.finish(),
                "wrong, missing or extra answers " + (mayLeave ? "with" : "without") + " disconnects");
        trial.checkNone(host.finish(), "failures of the host's servlet");
        trial.checkTime(
                host.slowestMillis() < 1000,
                "the slowest of " + host.rounds() + " answers of the host's servlet took " + host.slowestMillis()
                        + " ms");
        Await.until("the pool is idle", () -> {
            Server.Vitals now = server.vitals();
            return now.get("Running") + now.get("Waiting") + now.get("Queued") == 0;
        });
        checkCounters(trial, tally, before, server.vitals());
        return recovered;
    }

    private static void checkCounters(Trial trial, Visitor.Tally tally, Server.Vitals before, Server.Vitals after) {
        long unseenRefusals = after.get("Rejected") - before.get("Rejected") - tally.refused.sum();
        long unseenTimeouts = after.get("Timeouts") - before.get("Timeouts") - tally.expired.sum();
        long unseenRuns = after.get("Completed") - before.get("Completed") - tally.served.sum();
        trial.check(
                unseenRefusals >= 0
                        && unseenTimeouts >= 0
                        && unseenRuns >= 0
                        && unseenRefusals + unseenTimeouts <= tally.abandoned.sum()
                        && unseenRefusals + unseenRuns <= tally.abandoned.sum() + tally.expired.sum(),
                "clients saw " + tally.served + " pages, " + tally.refused + " refusals and " + tally.expired
                        + " timeouts, and abandoned " + tally.abandoned + " requests; the counters have "
                        + unseenRuns + " more runs, " + unseenRefusals + " more refusals and " + unseenTimeouts
                        + " more timeouts");
    }

    private static Pace throughput(Server server, Visitor.Tally tally) throws InterruptedException {
        LongAdder served = new LongAdder();
        Crowd crowd = new Crowd(WORKERS, 0, i -> () -> {
            int status = server.get("/good.bt?id=1").status();
            (status == 200 ? served : status == 503 ? tally.refused : tally.expired).increment();
        });
        Crowd host = new Crowd(WORKERS, 0, i -> () -> server.get("/host/ping"));
        Thread.sleep(1000);
        host.stop();
        crowd.finish();
        tally.served.add(served.sum());
        return new Pace(served.sum(), host.rounds());
    }
}
