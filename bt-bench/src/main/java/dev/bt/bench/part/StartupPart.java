package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Whole {@code bt run} processes, launcher included: one line beside an empty Java program, and scripts beside Node. */
final class StartupPart implements Part {
    private static final String METHOD = "The median time of a whole process, in alternating runs.";
    private static final int LINE_ROUNDS = 21;
    private static final double LINE_TARGET = 3;
    private static final int SCRIPT_ROUNDS = 7;
    private static final double SCRIPT_TARGET = 2;

    /** The median times of two commands that take turns. */
    private record Race(double own, double peer) {}

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.create()) {
            measureOneLine(scratch, options);
            measureScripts(scratch, options);
        }
    }

    private static void measureOneLine(Scratch scratch, Options options) throws IOException, InterruptedException {
        String source = scratch.write("Empty.java", "class Empty { public static void main(String[] none) {} }")
                .toString();
        Programs.output(List.of(Programs.JAVA + "c", source));
        List<String> java = List.of(Programs.JAVA, "-cp", scratch.folder().toString(), "Empty");
        List<String> bt = btRun(scratch, "print 6 * 7");
        // The first start may have to build.
        BenchFailure.requireAgreement("one line", Map.of(Options.BT, Programs.output(bt), "expected", "42"));
        Race race = race(bt, java, options.scaled(LINE_ROUNDS));
        new Table("Start-up", METHOD, List.of("`bt run` ms", "Empty Java program ms", "Ratio"))
                .row(Table.number(race.own), Table.number(race.peer), Table.atMost(race.own / race.peer, LINE_TARGET));
    }

    private static void measureScripts(Scratch scratch, Options options) throws IOException, InterruptedException {
        List<String> names = ScriptsPart.workloads(ScriptsPart.APPS, options);
        if (names.isEmpty()) {
            return;
        }
        Table table = new Table("Scripts that run once", METHOD, List.of("Workload", "bt ms", "node ms", "Ratio"));
        double logSum = 0;
        for (String name : names) {
            List<String> bt = btRun(scratch, source(name + ".bt") + "\nprintln work()");
            List<String> node = List.of(
                    Programs.installed("BT_BENCH_NODE"),
                    scratch.write("once.js", source(name + ".js") + "\nconsole.log(work())")
                            .toString());
            Map<String, String> answers = new LinkedHashMap<>();
            answers.put(Options.BT, Programs.output(bt));
            answers.put("node", Programs.output(node));
            BenchFailure.requireAgreement(name, answers);
            Race race = race(bt, node, options.scaled(SCRIPT_ROUNDS));
            logSum += Math.log(race.own / race.peer);
            table.row(name, Table.number(race.own), Table.number(race.peer), Table.ratio(race.own / race.peer));
        }
        table.row("Geometric mean", "", "", Table.atMost(Math.exp(logSum / names.size()), SCRIPT_TARGET));
    }

    private static String source(String file) throws IOException {
        return Files.readString(ScriptsPart.APPS.resolve(file));
    }

    private static List<String> btRun(Scratch scratch, String source) throws IOException {
        return List.of(
                Programs.LAUNCHER, "run", scratch.write("once.bt", source).toString());
    }

    private static Race race(List<String> own, List<String> peer, int rounds) throws IOException, InterruptedException {
        List<Double> ownMillis = new ArrayList<>();
        List<Double> peerMillis = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            ownMillis.add(millisOf(own));
            peerMillis.add(millisOf(peer));
        }
        return new Race(Timing.median(ownMillis), Timing.median(peerMillis));
    }

    private static double millisOf(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Programs.output(command);
        return Timing.millisSince(start);
    }
}
