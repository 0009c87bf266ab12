package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.bench.ScriptTimer;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;

/** Ten times the data in a script, and ten times the scripts in a site. */
final class ScalePart implements Part {
    private static final int FACTOR = 10;
    private static final int ELEMENTS = 20_000;
    private static final int SCRIPTS = 200;

    /** Long enough for the heap to grow to its size, since new memory is slow at its first touch. */
    private static final int WARM_MILLIS = 8000;

    private static final double TIME_TARGET = 12;

    /** The aim is no loss at all, and two runs of the same site differ by about this much. */
    private static final double RATE_TARGET = 0.95;

    private record SiteFigures(double firstVisitsMillis, double rate) {}

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "Ten times as much",
                "The scripts under `scale/` with " + ELEMENTS + " elements, and a site of " + SCRIPTS + " scripts.",
                List.of("What", "Once", "Ten times", "Ratio"));
        for (String name : List.of("rows", "text", "keys")) {
            addTimes(
                    table,
                    name + ", ms",
                    dataMillis(name, ELEMENTS, options),
                    dataMillis(name, FACTOR * ELEMENTS, options));
        }
        SiteFigures small = measureSite(SCRIPTS, options);
        SiteFigures large = measureSite(FACTOR * SCRIPTS, options);
        addTimes(table, "First visit to every script, ms", small.firstVisitsMillis(), large.firstVisitsMillis());
        table.row(
                "Requests a second, to all scripts in turn",
                Table.number(small.rate()),
                Table.number(large.rate()),
                Table.atLeast(large.rate() / small.rate(), RATE_TARGET));
    }

    private static void addTimes(Table table, String what, double once, double tenfold) {
        table.row(what, Table.number(once), Table.number(tenfold), Table.atMost(tenfold / once, TIME_TARGET));
    }

    private static double dataMillis(String name, int size, Options options) throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.create()) {
            String source = "SIZE = " + size + "\n" + Files.readString(Options.HOME.resolve("scale/" + name + ".bt"));
            List<String> command = Programs.java(
                    options.jvmFlags,
                    ScriptTimer.class,
                    scratch.write(name + ".bt", source),
                    options.scaled(WARM_MILLIS),
                    options.scaled(1000));
            return Timing.parse(Programs.output(command)).millis();
        }
    }

    private static SiteFigures measureSite(int scripts, Options options) throws IOException, InterruptedException {
        try (Scratch site = Scratch.create()) {
            for (int i = 0; i < scripts; i++) {
                site.write("p" + i + ".bt", "total = 0\nfor n in 1..10 { total += n }\nprint total + " + i);
            }
            try (Server server = Server.of(Options.BT, site.folder(), Map.of(), options)) {
                long start = System.nanoTime();
                for (int i = 0; i < scripts; i++) {
                    if (!server.get("/p" + i + ".bt").equals(Integer.toString(55 + i))) {
                        throw new BenchFailure("/p" + i + ".bt gave a wrong answer");
                    }
                }
                double firstVisits = Timing.millisSince(start);
                String[] inTurn = {
                    "-s", Options.HOME.resolve("peers/rotate.lua").toString(), "--", Integer.toString(scripts)
                };
                server.load("/", options.scaled(15), inTurn);
                return new SiteFigures(firstVisits, server.load("/", options.scaled(4), inTurn));
            }
        }
    }
}
