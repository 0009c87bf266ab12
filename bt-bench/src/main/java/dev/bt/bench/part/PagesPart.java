package dev.bt.bench.part;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import dev.bt.testing.MysqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The pages under {@code web/}, in BT, PHP, JSP and a servlet. */
final class PagesPart implements Part {
    /** @param targets by peer, the least ratio that BT aims for */
    record Page(String name, Map<String, Double> targets) {}

    private static final List<Page> PAGES = List.of(
            page("hello", Map.of("php", 3.5, "servlet", 0.9)),
            page("page", Map.of("jsp", 1.0)),
            page("layout", Map.of()),
            page("api", Map.of()),
            page("session", Map.of()),
            page("row", Map.of("servlet", 0.85)),
            page("rows", Map.of("servlet", 0.85)),
            page("outbound", Map.of()));
    private static final String QUERY = "?name=Ada%26Co&id=7";

    /** A JVM's first page also warms the container, which takes much longer than any later page. */
    private static final int FIRST_WARM_SECONDS = 25;

    private static final int WARM_SECONDS = 8;
    private static final int ROUNDS = 5;
    private static final int ROUND_SECONDS = 2;

    /** A page with the targets that all have, unless it has higher ones. */
    private static Page page(String name, Map<String, Double> ownTargets) {
        Map<String, Double> targets = new HashMap<>(Map.of("php", 2.0, "jsp", 0.95));
        targets.putAll(ownTargets);
        return new Page(name, targets);
    }

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        List<Page> pages =
                PAGES.stream().filter(page -> options.wants(page.name())).toList();
        if (pages.isEmpty()) {
            return;
        }
        Map<String, String> environment = new HashMap<>();
        if (options.wants("row") || options.wants("rows")) {
            environment.putAll(startDatabase());
        }
        HttpServer upstream = startUpstream();
        environment.put("UPSTREAM", "http://127.0.0.1:" + upstream.getAddress().getPort() + "/");
        Map<String, Server> servers = new LinkedHashMap<>();
        try {
            for (String side : options.sides("php", "jsp", "servlet")) {
                servers.put(side, Server.of(side, Options.HOME.resolve("web"), environment, options));
            }
            measure("Pages", pages, servers, options);
        } finally {
            upstream.stop(0);
            for (Server server : servers.values()) {
                server.close();
            }
        }
    }

    static Map<String, String> startDatabase() {
        MysqlServer database = MysqlServer.shared();
        database.createDatabase("bench", DatabasesPart.TABLE, DatabasesPart.INSERT);
        return Map.of(
                "BT_MYSQL_URL",
                database.jdbcUrl("bench"),
                "DB_DSN",
                "mysql:host=127.0.0.1;port=" + database.port() + ";dbname=bench;charset=utf8mb4",
                "DB_USER",
                MysqlServer.USER,
                "DB_PASSWORD",
                MysqlServer.PASSWORD);
    }

    private static HttpServer startUpstream() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer upstream = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        byte[] rate = "1.0842 <EUR>".getBytes(UTF_8);
        upstream.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, rate.length);
                exchange.getResponseBody().write(rate);
            }
        });
        upstream.start();
        return upstream;
    }

    static void measure(String title, List<Page> pages, Map<String, Server> servers, Options options)
            throws IOException, InterruptedException {
        List<String> sides = List.copyOf(servers.keySet());
        List<String> peers = sides.subList(1, sides.size());
        List<String> headings = new ArrayList<>(List.of("Page"));
        headings.addAll(sides);
        peers.forEach(peer -> headings.add("BT against " + peer));
        Table table = new Table(
                title,
                "Requests a second under `wrk -t1 -c32` on loopback: the median of " + ROUNDS
                        + " rounds after a warm-up.",
                headings);

        for (Page page : pages) {
            requireSameAnswers(page, servers);
            Map<String, Double> rates = rates(page, page.equals(pages.get(0)), servers, options);
            List<String> row = new ArrayList<>(List.of(page.name()));
            rates.values().forEach(rate -> row.add(Table.number(rate)));
            for (String peer : peers) {
                double ratio = rates.getOrDefault(Options.BT, 0.0) / rates.getOrDefault(peer, 0.0);
                Double target = page.targets().get(peer);
                row.add(target == null ? Table.ratio(ratio) : Table.atLeast(ratio, target));
            }
            table.row(row);
        }
    }

    /** The sides take turns, since a machine's speed drifts by more than they differ. */
    private static Map<String, Double> rates(Page page, boolean isFirst, Map<String, Server> servers, Options options)
            throws IOException, InterruptedException {
        Map<String, List<Double>> rounds = new LinkedHashMap<>();
        for (Map.Entry<String, Server> side : servers.entrySet()) {
            int warm = side.getKey().equals("php") ? 1 : isFirst ? FIRST_WARM_SECONDS : WARM_SECONDS;
            side.getValue().load(path(page, side.getKey()), options.scaled(warm));
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<String, Server> side : servers.entrySet()) {
                double rate = side.getValue().load(path(page, side.getKey()), options.scaled(ROUND_SECONDS));
                rounds.computeIfAbsent(side.getKey(), first -> new ArrayList<>())
                        .add(rate);
            }
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        rounds.forEach((side, rates) -> medians.put(side, Timing.median(rates)));
        return medians;
    }

    /** The second answer counts, so that a session must work. Template languages differ in their line breaks. */
    private static void requireSameAnswers(Page page, Map<String, Server> servers) throws IOException {
        Map<String, String> answers = new LinkedHashMap<>();
        for (Map.Entry<String, Server> side : servers.entrySet()) {
            Server server = side.getValue();
            server.forgetCookie();
            server.get(path(page, side.getKey()));
            answers.put(side.getKey(), server.get(path(page, side.getKey())).replace("\n", ""));
        }
        BenchFailure.requireAgreement(page.name(), answers);
    }

    private static String path(Page page, String side) {
        return "/" + page.name() + (side.equals("servlet") ? "" : "." + side) + QUERY;
    }
}
