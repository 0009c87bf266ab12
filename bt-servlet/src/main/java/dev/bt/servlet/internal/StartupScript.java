package dev.bt.servlet.internal;

import dev.bt.lib.concurrent.loop.Scheduler;
import dev.bt.lib.concurrent.work.BackgroundRuns;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Run;
import dev.bt.runtime.settings.Setting;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.route.Script;
import jakarta.servlet.ServletException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs {@code BT_WEB_STARTUP}. */
final class StartupScript {
    private StartupScript() {}

    /**
     * Waits for the script as long as for a request. One that takes longer goes on beside the first requests.
     *
     * @throws ServletException if it fails within that time
     */
    static void run(Script script, Platform platform) throws ServletException {
        CompletableFuture<Outcome> ended = new CompletableFuture<>();
        platform.newThread("bt-startup", () -> execute(script, platform, ended)).start();
        try {
            ended.get(platform.settings().number(Setting.IO_TIMEOUT_MS), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            Platform.log().log(
                    Level.INFO, Setting.WEB_STARTUP.key() + " is still running; requests are served meanwhile");
        }
        ended.complete(new Outcome.Finished(Nil.EMPTY));
        if (ended.join() instanceof Outcome.Failed failed) {
            throw new ServletException(Setting.WEB_STARTUP.key() + " failed: "
                    + failed.diagnostic().text());
        }
    }

    /** The script's timers and callbacks go on after {@code ended} is told, until undeploy. */
    private static void execute(Script script, Platform platform, CompletableFuture<Outcome> ended) {
        try (Run run = BackgroundRuns.create(platform, script.project(), platform.console())) {
            Outcome outcome =
                    run.attempt(() -> run.runEntry(platform.loader().file(script.file(), run), script.file()));
            run.output().flush();
            boolean stopsStartup = ended.complete(outcome) && outcome instanceof Outcome.Failed;
            if (!stopsStartup
                    && Scheduler.runToEnd(run, outcome) instanceof Outcome.Failed failed
                    && !platform.isClosed()) {
                Incident.logged(Setting.WEB_STARTUP.key(), failed.cause());
            }
        }
    }
}
