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
    private static final int ROUNDS = 20_000;
    private static final int MILLIS = 1500;

    private final Catalogue catalogue = new Catalogue();
    private final String[] names = catalogue.names().toArray(String[]::new);

    @Override
    public void run(Options options) throws Exception {
        Table table = new Table(
                "Host calls",
                "Nanoseconds for one round of a loop that makes the call. Java's has no conversions.",
                List.of("Call", "bt", "Java", "BT against Java"));
        try (Engine engine = Engine.builder().object("catalogue", catalogue).build()) {
            measure("length(name)", this::lengths, engine, table, options);
            measure("idOf(name)", this::ids, engine, table, options);
            measure("find(name).id", this::beans, engine, table, options);
        }
    }

    private void measure(String call, Callable<Long> java, Engine engine, Table table, Options options)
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
        BenchFailure.requireAgreement(call, Map.of(Options.BT, ours.answer(), "java", theirs.answer()));
        double nanosPerMilli = 1e6 / ROUNDS / Catalogue.SIZE;
        table.row(
                "`" + call + "`",
                Table.number(ours.millis() * nanosPerMilli),
                Table.number(theirs.millis() * nanosPerMilli),
                Table.atMost(ours.millis() / theirs.millis(), 3));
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
}
