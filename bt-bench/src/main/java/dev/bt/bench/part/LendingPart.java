package dev.bt.bench.part;

import dev.bt.bench.Options;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What pages that never wait pay for the pool's lending of places, which setting the workers turns off. */
final class LendingPart implements Part {
    private static final int FIRST_WARM_SECONDS = 15;
    private static final int WARM_SECONDS = 6;
    private static final int ROUNDS = 9;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Path web = Options.HOME.resolve("web");
        Map<String, String> workers =
                Map.of("BT_IO_BLOCKING_WORKERS", "" + Runtime.getRuntime().availableProcessors());
        Table table = new Table(
                "Pages that never wait",
                "Requests a second under `wrk -t1 -c32`: the median of " + ROUNDS + " alternating rounds.",
                List.of("Page", "By default", "With the workers set", "Ratio"));
        try (Server lending = Server.of(Options.BT, web, Map.of(), options, WaitingPart.HEAP);
                Server fixed = Server.of(Options.BT, web, workers, options, WaitingPart.HEAP)) {
            int warm = FIRST_WARM_SECONDS;
            for (String page : List.of("hello", "page")) {
                if (options.wants(page)) {
                    String path = "/" + page + ".bt?name=Ada";
                    lending.load(path, options.scaled(warm));
                    fixed.load(path, options.scaled(warm));
                    warm = WARM_SECONDS;
                    table.row(compare(page, path, lending, fixed, options.scaled(1)));
                }
            }
        }
    }

    private static List<String> compare(String page, String path, Server lending, Server fixed, int seconds)
            throws IOException {
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            ours.add(lending.load(path, seconds));
            theirs.add(fixed.load(path, seconds));
        }
        double rate = Timing.median(ours);
        double fixedRate = Timing.median(theirs);
        return List.of(page, Table.number(rate), Table.number(fixedRate), Table.atLeast(rate / fixedRate, 0.95));
    }
}
