package dev.bt.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every workload under {@code scripts/}, in BT, PHP, Groovy and Nashorn. */
final class ScriptsPart implements Part {
    private static final Path FOLDER = Options.HOME.resolve("scripts");
    private static final Map<String, String> EXTENSIONS =
            Map.of(Options.BT, ".bt", "php", ".php", "groovy", ".groovy", "nashorn", ".js");

    /** These were known while the compiler was designed, so they are averaged apart from the others. */
    private static final List<String> CORE_SET =
            List.of("calls", "floats", "json", "methods", "records", "render", "sieve", "words");

    private static final int WARM_MILLIS = 2000;
    private static final int MEASURE_MILLIS = 1000;
    private static final double MEAN_TARGET = 2;
    private static final double WORST_TARGET = 0.8;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        List<String> names;
        try (Stream<Path> files = Files.list(FOLDER)) {
            names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".bt"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(options::wants)
                    .sorted()
                    .toList();
        }
        measure(
                "Scripts: the core set",
                names.stream().filter(CORE_SET::contains).toList(),
                options);
        measure(
                "Scripts: the everyday set",
                names.stream().filter(name -> !CORE_SET.contains(name)).toList(),
                options);
    }

    private static void measure(String title, List<String> names, Options options)
            throws IOException, InterruptedException {
        if (names.isEmpty()) {
            return;
        }
        List<String> sides = options.sides("php", "groovy", "nashorn");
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
                Timing timing = Timing.parse(Programs.output(command(side, FOLDER, name, options)));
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
        for (double logSum : logSums) {
            means.add(Table.atLeast(Math.exp(logSum / names.size()), MEAN_TARGET));
        }
        table.row(means);
    }

    /** The command that times one side's file of a workload. */
    static List<String> command(String side, Path folder, String name, Options options) {
        String file = folder.resolve(name + EXTENSIONS.get(side)).toString();
        String warm = Integer.toString(options.scaled(WARM_MILLIS));
        String measure = Integer.toString(options.scaled(MEASURE_MILLIS));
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
