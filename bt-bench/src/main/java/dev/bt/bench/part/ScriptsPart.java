package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.ScriptTimer;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The application code under {@code apps/} beside PHP and Node, and {@code scripts/} beside PHP, Groovy and Nashorn. */
final class ScriptsPart implements Part {
    static final Path APPS = Options.HOME.resolve("apps");
    private static final Path SCRIPTS = Options.HOME.resolve("scripts");
    private static final Map<String, String> EXTENSIONS =
            Map.of(Options.BT, ".bt", "php", ".php", "node", ".js", "groovy", ".groovy", "nashorn", ".js");

    /** A peer, and the geometric mean that BT should reach against it. */
    private record Target(String peer, double mean) {}

    private static final List<Target> APP_TARGETS = List.of(new Target("php", 2), new Target("node", 1.5));
    private static final List<Target> SCRIPT_TARGETS =
            List.of(new Target("php", 2.5), new Target("groovy", 2), new Target("nashorn", 2));

    /** These were known while the compiler was designed, so they are averaged apart from the others. */
    private static final List<String> CORE_SET =
            List.of("calls", "floats", "json", "methods", "records", "render", "sieve", "words");

    private static final int WARM_MILLIS = 2000;
    private static final int MEASURE_MILLIS = 1000;
    private static final double WORST_TARGET = 1;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        measure("Scripts: application code", APPS, workloads(APPS, options), APP_TARGETS, options);
        Map<Boolean, List<String>> isCore =
                workloads(SCRIPTS, options).stream().collect(Collectors.partitioningBy(CORE_SET::contains));
        measure("Scripts: the core set", SCRIPTS, isCore.getOrDefault(true, List.of()), SCRIPT_TARGETS, options);
        measure("Scripts: the everyday set", SCRIPTS, isCore.getOrDefault(false, List.of()), SCRIPT_TARGETS, options);
    }

    static List<String> workloads(Path folder, Options options) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".bt"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(options::wants)
                    .sorted()
                    .toList();
        }
    }

    private static void measure(String title, Path folder, List<String> names, List<Target> targets, Options options)
            throws IOException, InterruptedException {
        if (names.isEmpty()) {
            return;
        }
        List<String> sides = options.sides(targets.stream().map(Target::peer).toArray(String[]::new));
        List<String> peers = sides.subList(1, sides.size());
        List<String> headings = new ArrayList<>(List.of("Workload"));
        sides.forEach(side -> headings.add(side + " ms"));
        peers.forEach(peer -> headings.add("BT against " + peer));
        Table table = new Table(
                title, "The median time of one call after a warm-up, each in a process of its own.", headings);

        double[] logSums = new double[peers.size()];
        for (String name : names) {
            Map<String, String> answers = new LinkedHashMap<>();
            List<Double> millis = new ArrayList<>();
            for (String side : sides) {
                Timing timing = Timing.parse(Programs.output(command(side, folder, name, options)));
                answers.put(side, timing.answer());
                millis.add(timing.millis());
            }
            BenchFailure.requireAgreement(name, answers);
            List<String> row = new ArrayList<>(List.of(name));
            millis.forEach(each -> row.add(Table.number(each)));
            for (int i = 0; i < peers.size(); i++) {
                double ratio = millis.get(i + 1) / millis.get(0);
                logSums[i] += Math.log(ratio);
                boolean isShort = peers.get(i).equals("php") && ratio < WORST_TARGET;
                row.add(isShort ? Table.atLeast(ratio, WORST_TARGET) : Table.ratio(ratio));
            }
            table.row(row);
        }

        List<String> means = new ArrayList<>(List.of("Geometric mean"));
        sides.forEach(side -> means.add(""));
        for (Target target : targets) {
            int i = peers.indexOf(target.peer);
            if (i >= 0) {
                means.add(Table.atLeast(Math.exp(logSums[i] / names.size()), target.mean));
            }
        }
        table.row(means);
    }

    /** The command that times one side's file of a workload. */
    static List<String> command(String side, Path folder, String name, Options options) {
        String file = folder.resolve(name + EXTENSIONS.get(side)).toString();
        String warm = Integer.toString(options.scaled(WARM_MILLIS));
        String measure = Integer.toString(options.scaled(MEASURE_MILLIS));
        if (side.equals("node")) {
            return List.of(
                    Programs.installed("BT_BENCH_NODE"),
                    Options.HOME.resolve("peers/timer.js").toString(),
                    file,
                    warm,
                    measure);
        }
        if (!side.equals("php")) {
            return Programs.java(options.flagsFor(side), ScriptTimer.class, file, warm, measure);
        }
        return Programs.php(
                "BT_BENCH_PHP",
                "-dopcache.enable_cli=1",
                "-dmemory_limit=2G",
                Options.HOME.resolve("peers/timer.php").toString(),
                file,
                warm,
                measure);
    }
}
