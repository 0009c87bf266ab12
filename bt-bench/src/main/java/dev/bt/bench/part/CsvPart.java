package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Parses 100,000 rows of CSV into objects, beside PHP's {@code fgetcsv}. */
final class CsvPart implements Part {
    private static final Path FOLDER = Options.HOME.resolve("csv");
    private static final double TARGET = 2;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "CSV",
                "The median time to parse 100,000 rows of six cells from memory, keyed by the header.",
                List.of("Workload", "bt ms", "php ms", "BT against php"));
        Timing bt = Timing.parse(Programs.output(ScriptsPart.command(Options.BT, FOLDER, "parse", options)));
        Timing php = Timing.parse(Programs.output(ScriptsPart.command("php", FOLDER, "parse", options)));
        BenchFailure.requireAgreement("parse", Map.of(Options.BT, bt.answer(), "php", php.answer()));
        table.row(
                "parse",
                Table.number(bt.millis()),
                Table.number(php.millis()),
                Table.atLeast(php.millis() / bt.millis(), TARGET));
    }
}
