package dev.bt.servlet.internal;

import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.route.SiteScript;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.value.Nil;
import jakarta.servlet.ServletException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs {@code BT_WEB_STARTUP}. */
final class StartupScript {
    /** A short deadline for pages must not let them in ahead of the migrations. */
    private static final int SHORTEST_WAIT_MILLIS = 30_000;

    private StartupScript() {}

    /**
     * Waits for the script as long as for a request, and 30 seconds at least. One that takes longer goes on beside the first requests.
     *
     * @throws ServletException if it fails within that time
     */
    static void run(SiteScript script, ScriptRuntime platform) throws ServletException {
        CompletableFuture<Outcome> ended = new CompletableFuture<>();
        platform.newThread("bt-startup", () -> execute(script, platform, ended)).start();
        try {
            int deadline = platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
            ended.get(Math.max(deadline, SHORTEST_WAIT_MILLIS), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            ScriptRuntime.log().log(
                    Level.INFO, WebSettings.WEB_STARTUP.key() + " is still running; requests are served meanwhile");
        }
        ended.complete(new Outcome.Finished(Nil.EMPTY));
        if (ended.join() instanceof Outcome.Failed failed) {
            throw new ServletException(WebSettings.WEB_STARTUP.key() + " failed: "
                    + Embedding.diagnose(failed.cause()).text());
        }
    }

    /** The script's timers and callbacks go on after {@code ended} is told, until undeploy. */
    private static void execute(SiteScript script, ScriptRuntime platform, CompletableFuture<Outcome> ended) {
        try (ScriptRun run = platform.newRun(RunPlan.streaming(script.project(), platform.console()))) {
            Outcome outcome = UnsavedWork.settle(
                    run, run.attempt(() -> run.files().runEntry(run.files().load(script.file()), script.file())));
            run.output().flush();
            boolean stopsStartup = ended.complete(outcome) && outcome instanceof Outcome.Failed;
            if (!stopsStartup
                    && Embedding.runToEnd(run, outcome) instanceof Outcome.Failed failed
                    && !platform.isClosed()) {
                Incident.logged(WebSettings.WEB_STARTUP.key(), failed.cause());
            }
        }
    }
}
