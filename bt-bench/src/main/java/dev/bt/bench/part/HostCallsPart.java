package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import dev.bt.bench.host.Catalogue;
import dev.bt.engine.Engine;
import dev.bt.engine.Script;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** A warm call of a host's method from a script, beside the same loop in Java. */
final class HostCallsPart implements Part {
    private record Wrapper(Catalogue.Product bean) {}

    private static final int ROUNDS = 20_000;
    private static final int MILLIS = 1500;

    private final Catalogue catalogue = new Catalogue();
    private final String[] names = catalogue.names().toArray(String[]::new);
    private final Object[] arguments = catalogue.names().toArray();
    /** Keeps the JIT from leaving out the boxes. */
    @SuppressWarnings("UnusedVariable")
    private Object[] lastResults = {};

    @Override
    public void run(Options options) throws Exception {
        Table table = new Table(
                "Host calls",
                "Nanoseconds for one round of a loop that makes the call. With conversions, Java checks the argument's"
                        + " type, and stores each result as an Object: a number in a box, and a bean in a wrapper.",
                List.of("Call", "bt", "Java", "Java with conversions", "BT against Java", "BT against both"));
        try (Engine engine = Engine.builder().object("catalogue", catalogue).build()) {
            measure("length(name)", this::lengths, this::convertedLengths, engine, table, options);
            measure("idOf(name)", this::ids, this::convertedIds, engine, table, options);
            measure("find(name).id", this::beans, this::convertedBeans, engine, table, options);
        }
    }

    private void measure(
            String call, Callable<Long> java, Callable<Long> converting, Engine engine, Table table, Options options)
            throws Exception {
        Script script = engine.compile("""
                fn round(names) {
                    sum = 0
                    for name in names { sum += catalogue.%s }
                    sum
                }
                names = catalogue.names()
                total = 0
                for %d { total += round(names) }
                return total""".formatted(call, ROUNDS));
        int millis = options.scaled(MILLIS);
        Timing ours = Timing.of(() -> script.run().value(), millis, millis);
        Timing theirs = Timing.of(java, millis, millis);
        Timing converted = Timing.of(converting, millis, millis);
        BenchFailure.requireAgreement(
                call, Map.of(Options.BT, ours.answer(), "java", theirs.answer(), "converted", converted.answer()));
        double nanosPerMilli = 1e6 / ROUNDS / Catalogue.SIZE;
        table.row(
                "`" + call + "`",
                Table.number(ours.millis() * nanosPerMilli),
                Table.number(theirs.millis() * nanosPerMilli),
                Table.number(converted.millis() * nanosPerMilli),
                Table.ratio(ours.millis() / theirs.millis()),
                Table.atMost(ours.millis() / converted.millis(), 3));
    }

    private long lengths() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (String name : names) {
                sum += catalogue.length(name);
            }
        }
        return sum;
    }

    private long ids() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (String name : names) {
                sum += catalogue.idOf(name);
            }
        }
        return sum;
    }

    private long beans() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            for (String name : names) {
                sum += catalogue.find(name).getId();
            }
        }
        return sum;
    }

    /** A new array, since a store into an old one would cost the collector more than the conversion does. */
    private Object[] newResults() {
        Object[] results = new Object[arguments.length];
        lastResults = results;
        return results;
    }

    private long convertedLengths() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Object[] results = newResults();
            for (int i = 0; i < arguments.length; i++) {
                results[i] = catalogue.length((String) arguments[i]);
                sum += (Long) results[i];
            }
        }
        return sum;
    }

    private long convertedIds() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Object[] results = newResults();
            for (int i = 0; i < arguments.length; i++) {
                results[i] = catalogue.idOf((String) arguments[i]);
                sum += (Long) results[i];
            }
        }
        return sum;
    }

    private long convertedBeans() {
        long sum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Object[] results = newResults();
            for (int i = 0; i < arguments.length; i++) {
                results[i] = new Wrapper(catalogue.find((String) arguments[i]));
                sum += ((Wrapper) results[i]).bean().getId();
            }
        }
        return sum;
    }
}
