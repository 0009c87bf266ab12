package dev.bt.internal.lib.jobs;

import dev.bt.annot.Permission;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.sql.db.DbAccess;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A site that a host serves. Its jobs wait until its start-up script has run, and then run even if nothing calls
 * {@code enqueue} again.
 */
public final class JobSite {
    private static final long FIRST_PAUSE_MILLIS = 1000;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final int MOST_SEARCHED_FILES = 5000;

    private final Platform platform;
    private final String contextPath;
    private final Supplier<Project> project;
    private volatile boolean isOpen;

    /** @param project gives that of the current release */
    public JobSite(Platform platform, String contextPath, Supplier<Project> project) {
        this.platform = platform;
        this.contextPath = contextPath;
        this.project = project;
    }

    String contextPath() {
        return contextPath;
    }

    Project project() {
        return project.get();
    }

    boolean isOpen() {
        return isOpen;
    }

    /** Lets jobs run, and looks for those that an earlier start or another node has left. */
    public void open() {
        isOpen = true;
        Jobs known = Jobs.started(platform, project());
        if (known != null && known.isRunning()) {
            known.start();
        } else if (platform.permissions().allows(Permission.MYSQL) && DbAccess.isPossible(platform, project())) {
            boolean mayEnqueue = mentionsEnqueue(project().root());
            if (mayEnqueue || DbAccess.mayExist(platform, project())) {
                lookForTable(mayEnqueue, FIRST_PAUSE_MILLIS);
            }
        }
    }

    /**
     * One look is enough for a site that has no use for jobs. Where another node may yet add the first one, or while the
     * database is down, it is repeated. No thread waits in between.
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Closing the engine calls it off.
    private void lookForTable(boolean mayEnqueue, long pauseMillis) {
        Runnable look = () -> {
            try (Run run = BackgroundRuns.createServing(platform, project())) {
                Outcome outcome = run.attempt(() -> DbAccess.mayExist(platform, run.project())
                        && Jobs.of(run).resume(run));
                boolean mayChange = outcome instanceof Outcome.Finished finished
                        ? mayEnqueue && !Values.isTruthy(finished.value())
                        : outcome instanceof Outcome.Failed failed && failed.cause() instanceof Thrown;
                if (mayChange) {
                    platform.schedule(
                            () -> lookForTable(mayEnqueue, Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS)),
                            pauseMillis);
                }
            }
        };
        platform.newThread("bt-jobs-look", look).start();
    }

    private static boolean mentionsEnqueue(Path root) {
        try (Stream<Path> files = Files.walk(root)) {
            return files.limit(MOST_SEARCHED_FILES).anyMatch(JobSite::isScriptWithEnqueue);
        } catch (IOException | UncheckedIOException unreadable) {
            return false;
        }
    }

    private static boolean isScriptWithEnqueue(Path file) {
        try {
            return file.toString().endsWith(".bt")
                    && Files.isRegularFile(file)
                    && Files.readString(file).contains("enqueue(");
        } catch (IOException unreadable) {
            return false;
        }
    }
}
