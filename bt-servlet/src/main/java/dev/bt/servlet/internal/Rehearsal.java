package dev.bt.servlet.internal;

import dev.bt.engine.internal.Wiring;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Settings;
import dev.bt.servlet.internal.monitor.LogConsole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Runs one small script at deploy. Loading the compiler takes longer than a short deadline allows, and the first
 * visitor should not pay for that.
 */
final class Rehearsal {
    private static final String SCRIPT = """
            fn label(row) { `<li>${row.name + row.id}</li>` }
            rows = []
            for i in 2 { rows.push({id: i * 2, name: 'a'}) }
            if rows.len() > 0 { print label(rows[0]) + string(rows) }
            """;

    private Rehearsal() {}

    /** It uses an engine of its own, so that the webapp's caches and counters start empty. */
    static void run(Settings settings, Path scratch) throws IOException {
        Path file = Files.writeString(scratch.resolve("rehearsal.bt"), SCRIPT);
        try (Platform platform = Wiring.platform(settings, Map.of(), List.of(), LogConsole.open());
                Run run = new Run(platform, Project.unconfined(scratch), Deadline.none(), Output.buffered(), null)) {
            Outcome outcome = CompletableFuture.supplyAsync(
                            () -> run.attempt(
                                    () -> run.runEntry(platform.loader().file(file, run), file)),
                            work -> platform.newThread("bt-rehearsal", work).start())
                    .join();
            if (outcome instanceof Outcome.Failed failed) {
                throw new IllegalStateException(
                        "BT cannot run scripts here: " + failed.diagnostic().text(), failed.cause());
            }
        } finally {
            Files.delete(file);
        }
    }
}
