package dev.bt.bench.part;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Programs;
import dev.bt.bench.Scratch;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code bt check} of a large site, beside the jar that {@code BT_BENCH_BASELINE} names, if it is set. */
final class CheckPart implements Part {
    private static final int FILES = 1000;
    private static final int ROUNDS = 3;

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        String baseline = System.getenv("BT_BENCH_BASELINE");
        try (Scratch scratch = Scratch.create()) {
            scratch.write("_lib.bt", "fn money(n) { n.format_number(2) }\n");
            for (int i = 1; i < FILES; i++) {
                scratch.write("page" + i + ".bt", "include_once '_lib.bt'\n" + functions(4) + "print report0([])\n");
            }
            List<Double> own = new ArrayList<>();
            List<Double> other = new ArrayList<>();
            for (int round = 0; round < options.scaled(ROUNDS); round++) {
                own.add(millisOf(Programs.cliJar(), scratch));
                if (baseline != null) {
                    other.add(millisOf(baseline, scratch));
                }
            }
            double millis = Timing.median(own);
            new Table(
                            "Checking",
                            "The median time of a whole `bt check` of 1,000 files of 42 lines.",
                            List.of("ms", "Baseline ms", "Ratio"))
                    .row(
                            Table.number(millis),
                            other.isEmpty() ? "" : Table.number(Timing.median(other)),
                            other.isEmpty() ? "" : Table.ratio(millis / Timing.median(other)));
        }
    }

    /** Ten lines for each, which call {@code money}. */
    static String functions(int count) {
        StringBuilder code = new StringBuilder();
        for (int i = 0; i < count; i++) {
            code.append("""
                    fn report%d(rows) {
                        let sum = 0
                        let names = []
                        for row in rows.filter(each -> each.price > %d) {
                            sum += row.price * row.count
                            names.push(string(row.name).trim().to_uppercase())
                        }
                        let day = date().format('%%Y-%%m-%%d')
                        html`<p title="${day}">${names.join(', ')}: ${money(sum)}</p>`
                    }
                    """.formatted(i, i));
        }
        return code.toString();
    }

    private static double millisOf(String jar, Scratch site) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String output = Programs.output(
                List.of(Programs.JAVA, "-jar", jar, "check", site.folder().toString()));
        if (!output.contains(FILES + " files checked: 0 errors, 0 warnings")) {
            throw new BenchFailure(jar + " printed " + output);
        }
        return Timing.millisSince(start);
    }
}
