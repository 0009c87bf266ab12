package dev.bt.internal.lib.jobs;

import com.github.kagkarlsson.scheduler.CurrentlyExecuting;
import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerName;
import com.github.kagkarlsson.scheduler.event.AbstractSchedulerListener;
import com.github.kagkarlsson.scheduler.task.Execution;
import com.github.kagkarlsson.scheduler.task.ExecutionComplete;
import com.github.kagkarlsson.scheduler.task.ExecutionOperations;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.bt.internal.lib.sql.db.DbAccess;
import dev.bt.spi.Backlog;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.Settings;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/**
 * This node's db-scheduler, on the engine's threads.
 *
 * <p>A running job's row gets a heartbeat. After four are missed, its own node stops it. Another node takes it over only
 * when it has then seen the row unchanged for two more, by its own clock. So the two runs never overlap.
 */
final class JobRunner extends AbstractSchedulerListener {
    private static final Duration POLLING = Duration.ofSeconds(1);
    private static final Duration UNCLAIMED_SCHEDULES = Duration.ofDays(7);
    private static final int MISSED_BEATS = 4;
    private static final int BEATS_TO_TAKEOVER = MISSED_BEATS + 2;

    /**
     * While a database is down, db-scheduler would log a stack trace each second, and the pool would announce its start
     * in a command's output. A logger must be held to keep its level.
     */
    private static final List<Logger> SILENCED = List.of(
            Logger.getLogger(Scheduler.class.getPackageName()), Logger.getLogger(HikariDataSource.class.getName()));

    static {
        for (Logger log : SILENCED) {
            if (log.getLevel() == null) {
                log.setLevel(java.util.logging.Level.OFF);
            }
        }
    }

    private record Heartbeat(String id, long version, Instant time) {}

    private final Jobs jobs;
    private final String node = UUID.randomUUID().toString();
    private final int workers;
    private final long beatMillis;
    private final Backlog backlog;
    private final JobHandler handler;
    private final Scheduler scheduler;
    private final AtomicInteger busy = new AtomicInteger();
    private final AtomicBoolean isFailing = new AtomicBoolean();

    /** The rows that the last search for dead ones has found, and those that the current one has. */
    private Set<Heartbeat> suspected = Set.of();

    private Set<Heartbeat> silent = new HashSet<>();
    private boolean hasSweptSchedules;

    JobRunner(Jobs jobs) {
        this.jobs = jobs;
        Settings settings = jobs.platform.settings();
        workers = settings.number(JobsModule.WORKERS);
        beatMillis = settings.number(JobsModule.TAKEOVER_MS) / BEATS_TO_TAKEOVER;
        backlog = Objects.requireNonNullElseGet(jobs.platform.startedService(Backlog.class), Backlog::new);
        handler = new JobHandler(jobs, backlog);
        JobColumns columns = new JobColumns(this::wantedRows);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                workers, workers, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), threads("bt-job"));
        pool.allowCoreThreadTimeOut(true);
        scheduler = Scheduler.create(
                        jobs.db.dataSource(),
                        Tasks.custom(JobTable.WAITING, String.class)
                                .onFailure(handler::onError)
                                .onDeadExecution(this::onSilence)
                                .execute((job, context) -> handler.run(context.getExecution())),
                        Tasks.custom(JobTable.SCHEDULE, String.class)
                                .onDeadExecution(this::onSilence)
                                .execute((schedule, context) -> (done, table) -> handler.fire(context.getExecution())))
                .tableName(jobs.table.name())
                .schedulerName(new SchedulerName.Fixed(node))
                .jdbcCustomization(columns)
                .serializer(columns)
                .clock(jobs.clock::instant)
                .threads(workers)
                .executorService(pool)
                .dueExecutor(Executors.newSingleThreadExecutor(threads("bt-jobs-poll")))
                .housekeeperExecutor(Executors.newScheduledThreadPool(2, threads("bt-jobs-heartbeat")))
                .pollingInterval(POLLING)
                .heartbeatInterval(Duration.ofMillis(beatMillis))
                .missedHeartbeatsLimit(MISSED_BEATS)
                .shutdownMaxWait(Duration.ofMillis(settings.number(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS)))
                .addSchedulerListener(this)
                .build();
        scheduler.start();
        // Nothing can part a node from a SQLite file, and there a job's own long transaction holds up its heartbeats.
        if (!jobs.db.dialect().hasOneWriter()) {
            stopUnheardJobs();
        }
    }

    private ThreadFactory threads(String name) {
        return work -> jobs.platform.newThread(name, work);
    }

    void lookNow() {
        scheduler.triggerCheckForDueExecutions();
    }

    boolean hasJobs(Connection connection, Instant dueBy) throws SQLException {
        return jobs.table.hasJobsFor(connection, node, dueBy, ownJobs());
    }

    /** Rows that are fetched while every worker is busy would pile up in memory. */
    private String wantedRows() {
        if (!jobs.mayRun() || backlog.isDraining() || jobs.platform.isClosed() || busy.get() >= workers) {
            return "1 = 0";
        }
        return "(" + ownJobs() + " or task_name = '" + JobTable.SCHEDULE + "' and task_instance in "
                + listOf(jobs.schedules.keySet()) + ")";
    }

    private String ownJobs() {
        return "task_name = '" + JobTable.WAITING + "' and file_key not in " + listOf(handler.foreignFiles);
    }

    /** SQL has no empty list, so it starts with a key that no row has. */
    private static String listOf(Set<String> keys) {
        return keys.stream().map(key -> ", '" + key + "'").collect(Collectors.joining("", "(''", ")"));
    }

    @Override
    public void onExecutionStart(CurrentlyExecuting started) {
        busy.incrementAndGet();
        backlog.add();
    }

    @Override
    public void onExecutionComplete(ExecutionComplete done) {
        backlog.remove();
        busy.decrementAndGet();
        lookNow();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Closing the engine calls it off.
    private void stopUnheardJobs() {
        for (CurrentlyExecuting job : scheduler.getCurrentlyExecuting()) {
            JobAttempt attempt = handler.running.get(job.getExecution().getId());
            if (attempt != null && job.getHeartbeatState().getFractionDead() >= 1) {
                attempt.abandon("The job was stopped because its node has lost touch with the database");
            }
        }
        jobs.platform.schedule(this::stopUnheardJobs, beatMillis / 2);
    }

    private synchronized void onSilence(ExecutionComplete done, ExecutionOperations<String> table) {
        Execution row = done.getExecution();
        Heartbeat last = new Heartbeat(row.getId(), row.version, row.lastHeartbeat);
        if (handler.running.containsKey(row.getId())) {
            return;
        }
        if (suspected.contains(last)) {
            handler.takeOver(done, table);
        } else if (succeeds(this::sweepSchedules)) {
            // That was a write, so the job's node can write its heartbeat too, if it lives.
            silent.add(last);
        }
    }

    /** No node runs a schedule that it has not declared, so the row of a removed one falls behind until it is deleted here. */
    private int sweepSchedules(Connection connection) throws SQLException {
        String undeclared =
                jobs.isSite() && jobs.mayRun() ? "task_instance not in " + listOf(jobs.schedules.keySet()) : "1 = 0";
        int count = jobs.table.deleteSchedules(connection, jobs.clock.instant().minus(UNCLAIMED_SCHEDULES), undeclared);
        if (!connection.getAutoCommit()) {
            connection.commit();
        }
        return count;
    }

    @Override
    public void onSchedulerEvent(SchedulerEventType event) {
        if (event == SchedulerEventType.RAN_DETECT_DEAD) {
            endSearchForDead();
        } else if (event == SchedulerEventType.RAN_EXECUTE_DUE && isFailing.compareAndSet(true, false)) {
            ScriptRuntime.log().log(Level.INFO, "Jobs can read " + jobs.table.name() + " again");
        } else if (event == SchedulerEventType.UNEXPECTED_ERROR && !isFailing.get()) {
            // The event does not tell the cause.
            succeeds(connection -> hasJobs(connection, Instant.EPOCH));
        }
    }

    private synchronized void endSearchForDead() {
        suspected = silent;
        silent = new HashSet<>();
        hasSweptSchedules = hasSweptSchedules || (jobs.isSite() && jobs.mayRun() && succeeds(this::sweepSchedules));
    }

    private boolean succeeds(DbAccess.Work<?> work) {
        try (Connection connection = jobs.db.dataSource().getConnection()) {
            work.on(connection);
            return true;
        } catch (SQLException e) {
            if (!jobs.platform.isClosed() && isFailing.compareAndSet(false, true)) {
                ScriptRuntime.log().log(
                        Level.WARNING,
                        "Jobs wait until " + jobs.table.name() + " can be used again: " + e.getMessage());
            }
            return false;
        }
    }

    /** The engine has cancelled the scripts. This waits until their rows are given back. */
    void stop() {
        handler.running.values().forEach(attempt -> attempt.abandon(Deadline.STOPPING));
        scheduler.stop();
    }
}
