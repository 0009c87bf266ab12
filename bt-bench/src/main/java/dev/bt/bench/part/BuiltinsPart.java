package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.bench.Table;
import dev.bt.bench.survey.Case;
import dev.bt.bench.survey.Cell;
import dev.bt.bench.survey.Language;
import dev.bt.bench.survey.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Every built-in that works on plain values, beside PHP and Node, on short and long, ASCII and other text. */
final class BuiltinsPart implements Part {
    private static final List<String> GROUPS =
            List.of("string", "array", "object", "number", "json", "date", "url", "html", "decimal");
    private static final Path REFERENCE = Options.HOME.resolveSibling("docs/library");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ `([\\w.]+)\\(");

    /** All cells of a group take turns, so that the last rounds run code which has seen every kind of input. */
    private static final int FEWEST_ROUNDS = 7;

    /** The best of these last rounds counts, since a turn is shorter than the machine's spells of noise. */
    private static final int COUNTED_ROUNDS = 3;

    /** A small group gets more rounds, since the JVM's compiler needs some seconds whatever the size. */
    private static final int FEWEST_TURNS = 280;

    private static final int TURN_NANOS = 30_000_000;
    private static final int BATCH_NANOS = 500_000;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        List<String> sides = options.sides("php", "node");
        List<List<String>> summary = new ArrayList<>();
        try (Scratch scratch = Scratch.create()) {
            Map<String, Map<String, Path>> inputs = inputs(scratch, options);
            for (String group : GROUPS) {
                List<Cell> cells = cells(group, inputs, options);
                if (!cells.isEmpty()) {
                    summary.add(measure(group, cells, sides, scratch, options));
                }
            }
        }
        List<String> headings = new ArrayList<>(List.of("Group", "Measures"));
        for (String peer : sides.subList(1, sides.size())) {
            headings.addAll(List.of("BT against " + peer, "Under half of " + peer + "'s speed"));
        }
        summary.forEach(new Table("Built-ins", "The geometric mean of each group.", headings)::row);
    }

    /** For each input, the files of its variants. */
    private static Map<String, Map<String, Path>> inputs(Scratch scratch, Options options)
            throws IOException, InterruptedException {
        Map<String, Map<String, Path>> inputs = new HashMap<>();
        String printed = Programs.output(Language.BT.command(Language.FOLDER.resolve("inputs.bt"), options));
        for (String line : printed.lines().toList()) {
            String[] fields = line.split("\t", 3);
            inputs.computeIfAbsent(fields[0], name -> new LinkedHashMap<>())
                    .put(fields[1], scratch.write(fields[0] + " " + fields[1] + ".json", fields[2]));
        }
        return inputs;
    }

    private static List<Cell> cells(String group, Map<String, Map<String, Path>> inputs, Options options)
            throws IOException {
        List<Case> cases = Case.read(Language.FOLDER.resolve(group + ".txt"));
        requireCoverage(group, cases);
        List<Cell> cells = new ArrayList<>();
        for (Case use : cases) {
            Map<String, Path> variants = inputs.get(use.input());
            if (variants == null) {
                throw new BenchFailure("inputs.bt prints no input '" + use.input() + "'");
            }
            if (options.wants(group) || options.wants(group + "." + use.builtin())) {
                variants.forEach((variant, file) -> cells.add(new Cell(use, variant, file)));
            }
        }
        return cells;
    }

    private static void requireCoverage(String group, List<Case> cases) throws IOException {
        // JSON has no page of its own.
        if (group.equals("json")) {
            return;
        }
        Set<String> untimed = new TreeSet<>();
        HEADING.matcher(Files.readString(REFERENCE.resolve(group + ".md")))
                .results()
                .forEach(heading -> untimed.add(heading.group(1)));
        cases.forEach(use -> untimed.remove(use.builtin()));
        // Each case of url and html calls the function of that name.
        untimed.remove(group);
        if (!untimed.isEmpty()) {
            throw new BenchFailure(group + ".txt has no case for " + untimed);
        }
    }

    /** Prints the group's table, and gives its row of the summary. */
    private static List<String> measure(
            String group, List<Cell> cells, List<String> sides, Scratch scratch, Options options)
            throws IOException, InterruptedException {
        Map<Cell, Result> ours = results(Options.BT, cells, scratch, options);
        List<String> headings = new ArrayList<>(List.of("Use", "Input", "bt ns"));
        List<String> summary = new ArrayList<>(List.of(group, Integer.toString(cells.size())));
        List<Map<Cell, Double>> peerRatios = new ArrayList<>();
        for (String peer : sides.subList(1, sides.size())) {
            Map<Cell, Double> ratios = new HashMap<>();
            results(peer, cells, scratch, options)
                    .forEach((cell, theirs) -> ratios.put(cell, ratio(cell, ours, peer, theirs)));
            peerRatios.add(ratios);
            headings.add("BT against " + peer);
            double[] all = ratios.values().stream().mapToDouble(each -> each).toArray();
            summary.add(
                    all.length == 0
                            ? ""
                            : Table.ratio(
                                    Math.exp(Arrays.stream(all).map(Math::log).sum() / all.length)));
            summary.add(
                    all.length == 0
                            ? ""
                            : Long.toString(Arrays.stream(all)
                                    .filter(each -> each < 0.5)
                                    .count()));
        }
        Table table = new Table(
                "Built-ins: " + group,
                "The time of one use with its share of a loop: the best of the last rounds' medians.",
                headings);
        ours.forEach((cell, result) -> {
            List<String> row =
                    new ArrayList<>(List.of(cell.use().label(), cell.variant(), Table.number(result.nanos())));
            for (Map<Cell, Double> ratios : peerRatios) {
                Double ratio = ratios.get(cell);
                row.add(ratio == null ? "" : Table.ratio(ratio));
            }
            table.row(row);
        });
        return summary;
    }

    private static double ratio(Cell cell, Map<Cell, Result> ours, String peer, Result theirs) {
        Result result = Objects.requireNonNull(ours.get(cell));
        int at = result.mismatch(theirs);
        if (at >= 0) {
            throw new BenchFailure("the answers to '%s' on %s input differ: bt has %s and %s has %s"
                    .formatted(
                            cell.use().label(),
                            cell.variant(),
                            result.answer().get(at),
                            peer,
                            theirs.answer().get(at)));
        }
        return theirs.nanos() / result.nanos();
    }

    /** Times those of the cells for which the side has code, all in one process. */
    private static Map<Cell, Result> results(String side, List<Cell> cells, Scratch scratch, Options options)
            throws IOException, InterruptedException {
        List<Cell> written = cells.stream()
                .filter(cell -> cell.use().code().containsKey(side))
                .toList();
        if (written.isEmpty()) {
            return Map.of();
        }
        int rounds = Math.max(FEWEST_ROUNDS, FEWEST_TURNS / written.size());
        Map<String, Integer> settings = Map.of(
                "ROUNDS",
                rounds,
                "COUNTED_ROUNDS",
                COUNTED_ROUNDS,
                "TURN_NANOS",
                options.scaled(TURN_NANOS),
                "BATCH_NANOS",
                BATCH_NANOS);
        List<String> lines = Programs.output(Language.of(side).program(written, settings, scratch, options))
                .lines()
                .toList();
        if (lines.size() != written.size()) {
            throw new BenchFailure(side + " printed " + lines.size() + " lines for " + written.size() + " measures");
        }
        Map<Cell, Result> results = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            results.put(written.get(i), Result.parse(lines.get(i)));
        }
        return results;
    }
}
