package dev.bt.internal.lib.jobs;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.UnsavedWork;
import java.nio.file.Path;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One run of a job's file. */
final class JobAttempt {
    private final Run run;
    private final String id;
    private final StoredJob job;
    private volatile boolean isAbandoned;

    JobAttempt(Platform platform, Project project, String id, StoredJob job) {
        this.run = BackgroundRuns.create(platform, project, platform.console());
        this.id = id;
        this.job = job;
    }

    /** Gives why it failed, or null. As in a command, the script's timers and coroutines are part of it. */
    @Nullable
    WorkFailure perform() {
        Future<?> limit = job.timeoutMillis() == 0
                ? null
                : run.platform()
                        .schedule(
                                () -> run.deadline()
                                        .cancel("The job was stopped after its timeout_ms of " + job.timeoutMillis()),
                                job.timeoutMillis());
        try (run) {
            Outcome outcome = UnsavedWork.settle(run, Scheduler.runToEnd(run, run.attempt(this::runFile)));
            run.output().flush();
            return outcome instanceof Outcome.Failed failed ? WorkFailure.of(failed.cause()) : null;
        } finally {
            if (limit != null) {
                limit.cancel(false);
            }
        }
    }

    /** The path is checked again, since the table may hold what no page could have enqueued. */
    private Object runFile() {
        if (run.platform().isClosed()) {
            throw new Cancelled(Deadline.STOPPING);
        }
        Path file = run.files().checked(run.project().root().resolve(job.file()).normalize(), Project.Access.INCLUDE);
        run.setGlobal(
                "job",
                new BtObject()
                        .put("id", id)
                        .put("data", JobData.read(job.data()))
                        .put("attempt", job.runs() + 1));
        return run.files().runEntry(run.files().load(file), file);
    }

    /** Stops it for a reason that is not the job's fault, from any thread. */
    void abandon(String why) {
        isAbandoned = true;
        run.deadline().cancel(why);
    }

    boolean wasInterrupted() {
        return isAbandoned || run.platform().isClosed();
    }
}
