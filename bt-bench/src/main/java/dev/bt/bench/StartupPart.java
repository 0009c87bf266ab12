package dev.bt.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code bt run} of one line, launcher included, beside an empty Java program. */
final class StartupPart implements Part {
    private static final int ROUNDS = 21;
    private static final double TARGET = 3;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        try (Scratch scratch = Scratch.create()) {
            String folder = scratch.folder().toString();
            String source = scratch.write("Empty.java", "class Empty { public static void main(String[] none) {} }")
                    .toString();
            Programs.output(List.of(Programs.JAVA + "c", source));
            List<String> java = List.of(Programs.JAVA, "-cp", folder, "Empty");
            List<String> bt = List.of(
                    Programs.LAUNCHER,
                    "run",
                    scratch.write("one.bt", "print 6 * 7").toString());
            // The first start may have to build.
            millisOf(bt, "42");

            List<Double> btMillis = new ArrayList<>();
            List<Double> javaMillis = new ArrayList<>();
            for (int round = 0; round < options.scaled(ROUNDS); round++) {
                btMillis.add(millisOf(bt, "42"));
                javaMillis.add(millisOf(java, ""));
            }
            double own = Timing.median(btMillis);
            double empty = Timing.median(javaMillis);
            new Table(
                            "Start-up",
                            "The median time of a whole process, in alternating runs.",
                            List.of("`bt run` ms", "Empty Java program ms", "Ratio"))
                    .row(Table.number(own), Table.number(empty), Table.atMost(own / empty, TARGET));
        }
    }

    private static double millisOf(List<String> command, String expected) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String output = Programs.output(command);
        double millis = Timing.millisSince(start);
        if (!output.strip().equals(expected)) {
            throw new BenchFailure(command + " printed " + output);
        }
        return millis;
    }
}
