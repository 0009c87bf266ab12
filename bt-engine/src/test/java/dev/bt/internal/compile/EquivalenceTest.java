package dev.bt.internal.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.platform.Wiring;
import dev.bt.internal.syntax.Parser;
import dev.bt.internal.syntax.Source;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

/** However the compiler holds values and cuts methods, a program means the same. */
class EquivalenceTest {
    static final int WHOLE = 8000;
    static final int SHREDDED = 400;
    private static final String FAULT = "fault";

    @Property(seed = "20", tries = 150, shrinking = ShrinkingMode.OFF)
    void unboxedAndSplitCodeAgreeWithGenericCode(@ForAll long seed) {
        String expected = run(RandomProgram.write(seed, RandomProgram.Style.GENERIC), WHOLE);
        for (RandomProgram.Style style : RandomProgram.Style.values()) {
            String program = RandomProgram.write(seed, style);
            assertThat(run(program, WHOLE)).as(program).isEqualTo(expected);
            assertThat(run(program, SHREDDED)).as("split: " + program).isEqualTo(expected);
        }
        Statistics.collect(expected.endsWith(FAULT));
        Statistics.coverage(ended -> ended.check(false).percentage(share -> share > 60));
    }

    static String run(String program, int wholeWeight) {
        Unit unit = new Compiler((source, flags) -> source, wholeWeight)
                .compile(Parser.parseFile(Source.of("main.bt", program)));
        PrintStream console = new PrintStream(OutputStream.nullOutputStream());
        try (Platform platform = new Wiring(List.of())
                .platform(new Wiring(List.of()).settings(Map.of(), Map.of()), Map.of(), List.of(), console)) {
            Path root = Path.of("").toAbsolutePath();
            Run run = platform.newRun(RunPlan.buffered(Project.unconfined(root), Deadline.none()));
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(
                    () -> run.attempt(() -> run.files().runEntry(unit, root.resolve("main.bt"))),
                    work -> platform.newThread("script", work).start());
            if (outcome.join() instanceof Outcome.Failed failed) {
                assertThat(Diagnostics.of(failed.cause()).internal())
                        .as("%s%n%s", Diagnostics.of(failed.cause()).text(), program)
                        .isFalse();
                return run.output() + FAULT;
            }
            return run.output().toString();
        }
    }
}
