package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.JavaSite;
import dev.bt.bench.Load;
import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.bench.SlowBackend;
import dev.bt.bench.Table;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Crowds on pages that wait, hang or never end, and what they do to the rest of the site. */
final class WaitingPart implements Part {
    static final String HEAP = "-Xmx256m";

    private static final String HELLO = "/hello.bt?name=Ada";
    private static final int CLIENTS = 600;
    private static final int WARM_SECONDS = 6;
    private static final int SECONDS = 6;

    /** For a crowd to connect before the pages beside it are measured. */
    private static final int ARRIVAL_SECONDS = 2;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        try (SlowBackend backend = new SlowBackend()) {
            Map<String, String> environment = new HashMap<>(Map.of("UPSTREAM", backend.url()));
            if (options.wants("query")) {
                environment.putAll(PagesPart.startDatabase());
                environment.put("BT_MYSQL_POOL_MAX_CONNECTIONS", Integer.toString(JavaSite.CONNECTIONS));
            }
            try (Server bt = Server.of(Options.BT, Options.HOME.resolve("web"), environment, options, HEAP)) {
                bt.load(HELLO, options.scaled(WARM_SECONDS));
                if (options.sides("jsp").contains("jsp")) {
                    try (Server jsp = Server.of("jsp", Options.HOME.resolve("web"), environment, options, HEAP)) {
                        compare(bt, jsp, options);
                    }
                }
                measureNeighbours(bt, backend, options);
            }
        }
    }

    private static void compare(Server bt, Server jsp, Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "Pages that wait",
                "Answers a second for " + CLIENTS + " clients on a page that waits 100 ms, in a 256 MiB heap.",
                List.of("Page", "bt", "bt errors", "jsp", "jsp errors", "BT against jsp"));
        for (String page : List.of("sleep", "outbound", "query")) {
            if (!options.wants(page)) {
                continue;
            }
            BenchFailure.requireAgreement(
                    page,
                    Map.of(
                            Options.BT,
                            bt.get("/" + page + ".bt").strip(),
                            "jsp",
                            jsp.get("/" + page + ".jsp").strip()));
            // The database's pool sets the pace there, so it has no target.
            boolean isQuery = page.equals("query");
            Load ours = crowd(bt, "/" + page + ".bt", options);
            Load theirs = crowd(jsp, "/" + page + ".jsp", options);
            double ratio = ours.rate() / theirs.rate();
            table.row(
                    page,
                    Table.number(ours.rate()),
                    Long.toString(ours.errors()),
                    Table.number(theirs.rate()),
                    Long.toString(theirs.errors()),
                    isQuery ? Table.ratio(ratio) : Table.atLeast(ratio, 2));
        }
    }

    private static Load crowd(Server server, String path, Options options) throws IOException, InterruptedException {
        pressAndDrain(server, path, options.scaled(WARM_SECONDS));
        return pressAndDrain(server, path, options.scaled(SECONDS));
    }

    private static Load pressAndDrain(Server server, String path, int seconds)
            throws IOException, InterruptedException {
        Load load = server.press(path, CLIENTS, seconds);
        // The requests that wrk left behind would count on top of the next crowd.
        Thread.sleep(Math.round(1500 * CLIENTS / Math.max(load.rate(), 100)));
        return load;
    }

    private static void measureNeighbours(Server bt, SlowBackend backend, Options options)
            throws IOException, InterruptedException {
        Table table = new Table(
                "The pages beside them",
                "Meanwhile 4 clients ask for `hello` without a pause, and 20 for another page that waits 100 ms.",
                List.of("Crowd", "hello a second", "hello p99 ms", "Other page a second", "Errors of both"));
        if (options.wants("sleep")) {
            table.row(beside(bt, "sleep", CLIENTS, "outbound", 50, options));
        }
        if (options.wants("outbound")) {
            table.row(beside(bt, "outbound", CLIENTS, "sleep", 50, options));
        }
        if (options.wants("hang")) {
            table.row(beside(bt, "hang", 1500, "outbound", 50, options));
            backend.recover();
            Thread.sleep(1000);
        }
        // Last, since the loops go on until their deadline.
        if (options.wants("endless")) {
            table.row(beside(bt, "endless", 12, "outbound", 250, options));
        }
    }

    private static List<String> beside(
            Server bt, String page, int clients, String otherPage, int targetMillis, Options options)
            throws IOException, InterruptedException {
        int seconds = options.scaled(SECONDS);
        bt.get("/" + otherPage + ".bt");
        Load crowd = bt.press("/" + page + ".bt", clients, ARRIVAL_SECONDS + seconds);
        Thread.sleep(ARRIVAL_SECONDS * 1000L);
        Load hello = bt.press(HELLO, 4, seconds);
        Load other = bt.press("/" + otherPage + ".bt", 20, seconds);
        crowd.report();
        return List.of(
                clients + " on " + page,
                Table.number(hello.rate()),
                Table.under(hello.p99Millis(), targetMillis),
                Table.number(other.rate()),
                Long.toString(hello.errors() + other.errors()));
    }
}
