package dev.bt.internal.lib.jobs;

import com.github.kagkarlsson.scheduler.task.CompletionHandler;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.SchedulableTaskInstance;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.spi.Backlog;
import dev.bt.spi.Project;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.text.LogText;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a row that this node has picked, or whose node has died. */
final class JobHandler {
    /** A job that brings its node down each time must not do so for ever. */
    private static final int MOST_INTERRUPTIONS = 20;

    private static final long UNKNOWN_FORMAT_PAUSE_MILLIS = 60_000;

    /** By the id of the job. */
    final Map<String, JobAttempt> running = new ConcurrentHashMap<>();

    /** The keys of the files that a command lacks. Their jobs are those of a site that uses the same table. */
    final Set<String> foreignFiles = ConcurrentHashMap.newKeySet();

    private final Jobs jobs;
    private final Backlog backlog;

    JobHandler(Jobs jobs, Backlog backlog) {
        this.jobs = jobs;
        this.backlog = backlog;
    }

    CompletionHandler<String> run(Execution row) {
        StoredJob job = jobIn(row);
        if (job == null) {
            log(
                    Level.WARNING,
                    "The job " + row.getId()
                            + " is stored in a format that this release does not know, and is left to other nodes");
            return (done, table) -> table.reschedule(done, in(UNKNOWN_FORMAT_PAUSE_MILLIS));
        }
        Project project = jobs.project();
        boolean isForeign =
                !jobs.isSite() && !Files.isRegularFile(project.root().resolve(job.file()));
        if (isForeign) {
            foreignFiles.add(JobTable.keyOf(job.file()));
        }
        if (isForeign || backlog.isDraining()) {
            return (done, table) -> table.reschedule(done, row.executionTime);
        }
        JobAttempt attempt = new JobAttempt(jobs.platform, project, row.getId(), job);
        WorkFailure failure;
        running.put(row.getId(), attempt);
        try {
            failure = attempt.perform();
        } finally {
            running.remove(row.getId(), attempt);
        }
        if (failure == null) {
            return (done, table) -> table.remove();
        } else if (attempt.wasInterrupted()) {
            return (done, table) ->
                    table.reschedule(done, row.executionTime, job.interrupted().text());
        }
        return (done, table) -> fail(job, failure, done, table);
    }

    /** For a failure of the engine around the script. */
    void onError(ExecutionComplete done, ExecutionOperations<String> table) {
        StoredJob job = jobIn(done.getExecution());
        if (job != null) {
            fail(job, WorkFailure.of(done.getCause().orElseThrow()), done, table);
        }
    }

    private void fail(StoredJob job, WorkFailure failure, ExecutionComplete done, ExecutionOperations<String> table) {
        StoredJob failed = job.failed(failure.message((Unit) null));
        String what = nameOf(job, done) + " failed in attempt " + failed.failures() + " of " + job.attempts();
        if (failed.failures() < job.attempts()) {
            log(
                    Level.WARNING,
                    what + ", and is tried again in " + failed.pauseMillis() + " ms: " + failure.diagnostic());
            table.reschedule(done, in(failed.pauseMillis()), failed.text());
        } else {
            log(Level.ERROR, what + ", and is kept for BT.jobs(): " + failure.diagnostic());
            keep(failed, done, table);
        }
    }

    void takeOver(ExecutionComplete done, ExecutionOperations<String> table) {
        Execution row = done.getExecution();
        StoredJob job = jobIn(row);
        if (job == null || row.getTaskName().equals(JobTable.SCHEDULE)) {
            table.reschedule(done, row.executionTime);
        } else if (job.interruptions() < MOST_INTERRUPTIONS) {
            table.reschedule(done, row.executionTime, job.interrupted().text());
            log(Level.WARNING, nameOf(job, done) + " runs again, since its node has stopped");
        } else {
            String why = "its node stopped during more than " + MOST_INTERRUPTIONS + " runs";
            keep(job.failed(why), done, table);
            log(Level.ERROR, nameOf(job, done) + " is kept for BT.jobs(): " + why);
        }
    }

    private void keep(StoredJob job, ExecutionComplete done, ExecutionOperations<String> table) {
        table.removeAndScheduleNew(new SchedulableTaskInstance<>(
                new TaskInstance<>(JobTable.FAILED, done.getExecution().getId(), job.text()), in(0)));
    }

    /** Adds the firing's job and moves the schedule on in one transaction, so that no crash loses or repeats a firing. */
    void fire(Execution row) {
        JobSchedule schedule = Objects.requireNonNull(jobs.schedules.get(row.getId()));
        Instant now = in(0);
        try (Connection connection = jobs.db.dataSource().getConnection()) {
            boolean wasAutomatic = connection.getAutoCommit();
            connection.setAutoCommit(false);
            try {
                Instant next = schedule.times().after(now.isAfter(row.executionTime) ? now : row.executionTime);
                if (jobs.table.advance(connection, row.getId(), row.version, next)) {
                    addFiring(connection, schedule, row.executionTime);
                }
                connection.commit();
            } finally {
                connection.rollback();
                connection.setAutoCommit(wasAutomatic);
            }
        } catch (SQLException e) {
            // The row stays picked, and so is taken over like that of a dead node.
            log(Level.WARNING, "The schedule of " + schedule.job().file() + " will fire late: " + e.getMessage());
        }
    }

    private void addFiring(Connection connection, JobSchedule schedule, Instant time) throws SQLException {
        if (jobs.table.hasJobOf(connection, schedule.id())) {
            log(
                    Level.WARNING,
                    "The schedule of " + schedule.job().file() + " skips " + time
                            + ", since its last job has not ended");
        } else {
            jobs.table.insert(
                    connection, JobTable.WAITING, schedule.id() + "-" + time.getEpochSecond(), schedule.job(), time);
        }
    }

    private static @Nullable StoredJob jobIn(Execution row) {
        return StoredJob.read((String) row.taskInstance.getData());
    }

    private static String nameOf(StoredJob job, ExecutionComplete done) {
        return "The job " + LogText.of(job.file()) + " (" + done.getExecution().getId() + ")";
    }

    private Instant in(long millis) {
        return jobs.clock.instant().plusMillis(millis);
    }

    private static void log(Level level, String message) {
        ScriptRuntime.log().log(level, message);
    }
}
