package dev.bt.servlet.internal;

import dev.bt.servlet.internal.monitor.LogConsole;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import dev.bt.spi.host.Embedding;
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
        try (ScriptRuntime platform = WebModule.ENGINE.start(settings, Map.of(), List.of(), LogConsole.open());
                ScriptRun run = platform.newRun(RunPlan.buffered(Project.unconfined(scratch), Deadline.none()))) {
            Outcome outcome = CompletableFuture.supplyAsync(
                            () -> run.attempt(
                                    () -> run.files().runEntry(run.files().load(file), file)),
                            work -> platform.newThread("bt-rehearsal", work).start())
                    .join();
            if (outcome instanceof Outcome.Failed failed) {
                throw new IllegalStateException(
                        "BT cannot run scripts here: "
                                + Embedding.diagnose(failed.cause()).text(),
                        failed.cause());
            }
        } finally {
            Files.delete(file);
        }
    }
}
