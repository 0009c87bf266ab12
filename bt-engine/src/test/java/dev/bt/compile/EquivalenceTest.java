package dev.bt.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bt.engine.internal.Wiring;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Settings;
import dev.bt.syntax.Parser;
import dev.bt.syntax.Source;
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
    private static final int WHOLE = 8000;
    private static final int SHREDDED = 400;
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

    private static String run(String program, int wholeWeight) {
        Unit unit = new Compiler((source, flags) -> source, wholeWeight)
                .compile(Parser.parseFile(Source.of("main.bt", program)));
        PrintStream console = new PrintStream(OutputStream.nullOutputStream());
        try (Platform platform = Wiring.platform(new Settings(Map.of(), Map.of()), Map.of(), List.of(), console)) {
            Path root = Path.of("").toAbsolutePath();
            Run run = new Run(platform, Project.unconfined(root), Deadline.none(), Output.buffered(), null);
            CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(
                    () -> run.attempt(() -> run.runEntry(unit, root.resolve("main.bt"))),
                    work -> platform.newThread("script", work).start());
            if (outcome.join() instanceof Outcome.Failed failed) {
                assertThat(failed.diagnostic().internal())
                        .as("%s%n%s", failed.diagnostic().text(), program)
                        .isFalse();
                return run.output() + FAULT;
            }
            return run.output().toString();
        }
    }
}
