package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import dev.bt.bench.host.SpringSite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** 200 beans through Spring MVC, in the views under {@code spring/}. */
final class SpringPart implements Part {
    private static final int WARM_SECONDS = 10;
    private static final int ROUNDS = 3;
    private static final int ROUND_SECONDS = 2;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        List<String> sides = options.sides("jsp", "thymeleaf");
        Map<String, List<Double>> micros = new LinkedHashMap<>();
        Map<String, List<Double>> microsOfBeans = new LinkedHashMap<>();
        Map<String, List<Double>> rates = new LinkedHashMap<>();
        try (Server server = Server.ofMain(SpringSite.class, options)) {
            Map<String, String> answers = new LinkedHashMap<>();
            for (String side : sides) {
                answers.put(side, server.get("/products/" + side).replace("\n", ""));
                server.load("/no-products/" + side, options.scaled(ROUND_SECONDS));
                server.load("/products/" + side, options.scaled(WARM_SECONDS));
            }
            BenchFailure.requireAgreement("spring", answers);
            for (int round = 0; round < ROUNDS; round++) {
                for (String side : sides) {
                    double rate = server.load("/products/" + side, options.scaled(ROUND_SECONDS));
                    rates.computeIfAbsent(side, first -> new ArrayList<>()).add(rate);
                    double whole = renderingMicros(server, "/products/" + side, options);
                    double empty = renderingMicros(server, "/no-products/" + side, options);
                    micros.computeIfAbsent(side, first -> new ArrayList<>()).add(whole);
                    microsOfBeans
                            .computeIfAbsent(side, first -> new ArrayList<>())
                            .add(whole - empty);
                }
            }
        }
        Table table = new Table(
                "Spring MVC",
                "200 beans in one application. Rendering lasts from the controller's return until the view has written its page, for one client; requests a second are for 32. Each is the median of "
                        + ROUNDS + " rounds.",
                Stream.of(List.of("Measure"), sides, List.of("BT against the faster peer"))
                        .flatMap(List::stream)
                        .toList());
        table.row(row("Rendering, microseconds", micros, false, 2));
        table.row(row("Of that, what the beans add to an empty list", microsOfBeans, false, 2));
        table.row(row("Requests a second", rates, true, 1));
    }

    private static double renderingMicros(Server server, String path, Options options)
            throws IOException, InterruptedException {
        // The requests that the last load left under way end meanwhile.
        Thread.sleep(200);
        server.get("/micros");
        server.load(path, options.scaled(1), "-c1");
        return Double.parseDouble(server.get("/micros"));
    }

    private static List<String> row(
            String name, Map<String, List<Double>> rounds, boolean isMoreBetter, double target) {
        List<Double> medians = rounds.values().stream().map(Timing::median).toList();
        List<String> row = new ArrayList<>(List.of(name));
        medians.forEach(median -> row.add(Table.number(median)));
        medians.stream()
                .skip(1)
                .mapToDouble(peer -> isMoreBetter ? medians.get(0) / peer : peer / medians.get(0))
                .min()
                .ifPresent(ratio -> row.add(Table.atLeast(ratio, target)));
        return row;
    }
}
