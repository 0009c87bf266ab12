package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Scratch;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The page {@code hello} in a front controller: before any route, and as the last of 100. */
final class RoutesPart implements Part {
    private static final List<String> RESOURCES = List.of(
            "accounts",
            "addresses",
            "articles",
            "brands",
            "carts",
            "categories",
            "comments",
            "coupons",
            "customers",
            "invoices",
            "messages",
            "orders",
            "pages",
            "payments",
            "products",
            "refunds",
            "reviews",
            "shipments",
            "suppliers",
            "users");

    private static final String QUERY = "?name=Ada%26Co";
    private static final String UNROUTED = "/hello" + QUERY;
    private static final String LAST = "/api/users/7/history" + QUERY;
    private static final int WARM_SECONDS = 15;
    private static final int ROUNDS = 15;
    private static final double TARGET = 0.1;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        try (Scratch site = Scratch.create()) {
            site.write("_app.bt", frontController());
            try (Server server = Server.of(Options.BT, site.folder(), Map.of("BT_WEB_ENTRY", "_app.bt"), options)) {
                BenchFailure.requireAgreement(
                        "routes", Map.of("hello", server.get(UNROUTED), "last", server.get(LAST)));
                measure(server, options);
            }
        }
    }

    private static String frontController() throws IOException {
        String hello = Files.readString(Options.HOME.resolve("web/hello.bt")).strip();
        StringBuilder script = new StringBuilder("if web.url == 'hello' { " + hello + "; return }\n");
        for (String resource : RESOURCES) {
            script.append("""
                    web.route('GET', '/api/%1$s', fn(p) { %2$s })
                    web.route('POST', '/api/%1$s', fn(p) { %2$s })
                    web.route('GET', '/api/%1$s/:id', fn(p) { %2$s })
                    web.route('PUT', '/api/%1$s/:id', fn(p) { %2$s })
                    web.route('GET', '/api/%1$s/:id/history', fn(p) { %2$s })
                    """.formatted(resource, hello));
        }
        return script.toString();
    }

    /** The difference is smaller than a machine's drift, so each round is compared with its neighbour. */
    private static void measure(Server server, Options options) throws IOException, InterruptedException {
        server.load(LAST, options.scaled(WARM_SECONDS));
        server.load(UNROUTED, options.scaled(WARM_SECONDS / 3));
        server.load(LAST, options.scaled(WARM_SECONDS));
        List<Double> unrouted = new ArrayList<>();
        List<Double> last = new ArrayList<>();
        List<Double> costs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            unrouted.add(server.load(UNROUTED, options.scaled(1)));
            last.add(server.load(LAST, options.scaled(1)));
            costs.add(unrouted.get(round) / last.get(round) - 1);
        }
        new Table(
                        "Routes",
                        "Requests a second under `wrk -t1 -c32` on loopback: the median of " + ROUNDS
                                + " pairs of rounds.",
                        List.of("hello", "As the last of 100 routes", "Added time, in hello requests"))
                .row(
                        Table.number(Timing.median(unrouted)),
                        Table.number(Timing.median(last)),
                        Table.atMost(Timing.median(costs), TARGET));
    }
}
