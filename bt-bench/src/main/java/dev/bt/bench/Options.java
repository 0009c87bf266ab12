package dev.bt.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to measure, and for how long. */
@Command(name = "bt-bench/run", description = "Measures BT beside its peers and prints Markdown tables.")
public final class Options {
    public static final String BT = "bt";
    public static final List<String> PEERS =
            List.of(BT, "php", "node", "groovy", "nashorn", "jsp", "jte", "thymeleaf", "servlet");

    /** This module's folder, where the launcher starts us. */
    public static final Path HOME = Path.of("").toAbsolutePath();

    @Parameters(paramLabel = "PART", description = "The parts to run; by default all.")
    public List<String> parts = new ArrayList<>();

    @Option(names = "--only", split = ",", paramLabel = "NAME", description = "Only these scripts and pages.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--peers",
            split = ",",
            paramLabel = "PEER",
            description = "Only these of php, node, groovy, nashorn, jsp, jte, thymeleaf and servlet; bt for none.")
    public List<String> peers = new ArrayList<>();

    @Option(names = "--time", paramLabel = "FACTOR", description = "Scales every warm-up and measurement.")
    public double time = 1;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "A flag for BT's own JVMs, such as a profiler's.")
    public List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--help", usageHelp = true, description = "Shows this text.")
    boolean help;

    public static void requireKnown(String what, List<String> chosen, Collection<String> known) {
        for (String name : chosen) {
            if (!known.contains(name)) {
                throw new BenchFailure("there is no " + what + " '" + name + "'; choose from " + known);
            }
        }
    }

    public boolean wants(String workload) {
        return only.isEmpty() || only.contains(workload);
    }

    /** BT, and then those of the candidates that were chosen. */
    public List<String> sides(String... candidates) {
        List<String> sides = new ArrayList<>(List.of(BT));
        for (String peer : candidates) {
            if (peers.isEmpty() || peers.contains(peer)) {
                sides.add(peer);
            }
        }
        return sides;
    }

    public List<String> flagsFor(String side) {
        return side.equals(BT) ? jvmFlags : List.of();
    }

    /** A duration or count of the default run, as scaled by {@code --time}; at least 1. */
    public int scaled(int usual) {
        return (int) Math.max(1, Math.round(usual * time));
    }
}
