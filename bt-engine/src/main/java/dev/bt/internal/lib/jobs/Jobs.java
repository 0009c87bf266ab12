package dev.bt.internal.lib.jobs;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.OpenTransaction;
import dev.bt.internal.lib.sql.db.DbAccess;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The jobs of one site, or of one project that no host serves. It starts no thread until there is something to run. */
public final class Jobs {
    /** Made after the engine's databases, and so closed before them. */
    private record ByRoot(Map<Path, Jobs> all) implements AutoCloseable {
        @Override
        public void close() {
            all.values().forEach(Jobs::stop);
        }
    }

    /** The key of a site, whose root moves with each release. */
    private static final Path SITE = Path.of("");

    final Platform platform;
    final DbAccess db;
    final JobTable table;
    final Clock clock;
    final Map<String, JobSchedule> schedules = new ConcurrentHashMap<>();

    private final @Nullable JobSite site;
    private final Project firstProject;
    private volatile boolean hasTable;
    private volatile @Nullable JobRunner runner;
    private volatile Instant lastAdded = Instant.EPOCH;
    private boolean isStopped;

    private Jobs(Run run, DbAccess db) {
        this.platform = run.platform();
        this.db = db;
        site = platform.startedService(JobSite.class);
        firstProject = run.project();
        table = new JobTable(Objects.requireNonNullElse(
                run.settings().text(JobsModule.NAME), site == null ? "" : site.contextPath()));
        clock = Objects.requireNonNullElse(platform.startedService(Clock.class), Clock.systemUTC());
    }

    static Jobs of(Run run) {
        DbAccess db = DbAccess.of(run);
        return run.platform()
                .service(ByRoot.class, ignored -> new ByRoot(new ConcurrentHashMap<>()))
                .all()
                .computeIfAbsent(keyOf(run.platform(), run.project()), first -> new Jobs(run, db));
    }

    static @Nullable Jobs started(Platform platform, Project project) {
        ByRoot known = platform.startedService(ByRoot.class);
        return known == null ? null : known.all().get(keyOf(platform, project));
    }

    private static Path keyOf(Platform platform, Project project) {
        return platform.startedService(JobSite.class) != null ? SITE : project.root();
    }

    static void requireLibrary() {
        if (!hasLibrary()) {
            throw new Fault(
                    "jobs need the library com.github.kagkarlsson:db-scheduler, with slf4j-api, on the class path; in a webapp, put both jars into WEB-INF/lib");
        }
    }

    private static boolean hasLibrary() {
        try {
            // Making a schedule loads both libraries, and starts nothing.
            return new CronTimes("0 0 * * *", ZoneOffset.UTC)
                    .after(Instant.EPOCH)
                    .isAfter(Instant.EPOCH);
        } catch (NoClassDefFoundError missing) {
            return false;
        }
    }

    Project project() {
        return site != null ? site.project() : firstProject;
    }

    boolean isSite() {
        return site != null;
    }

    /** Whether the start-up script, which may be making the tables that jobs need, has had its time. */
    boolean mayRun() {
        return site == null || site.isOpen();
    }

    boolean isRunning() {
        return runner != null;
    }

    String add(Run run, @Nullable OpenTransaction transaction, StoredJob job, long delayMillis) {
        String id = UUID.randomUUID().toString();
        Instant now = clock.instant();
        write(
                run,
                transaction,
                connection -> table.insert(connection, JobTable.WAITING, id, job, now.plusMillis(delayMillis)));
        return id;
    }

    boolean retry(Run run, String id) {
        return write(run, null, connection -> table.retry(connection, id, clock.instant()));
    }

    void declare(Run run, JobSchedule schedule) {
        String id = schedule.id();
        Instant first = schedule.times().after(clock.instant());
        schedules.put(id, schedule);
        write(run, null, connection -> {
            try {
                return table.hasSchedule(connection, id)
                        ? 0
                        : table.insert(connection, JobTable.SCHEDULE, id, schedule.job(), first);
            } catch (SQLException e) {
                if (!table.hasSchedule(connection, id)) {
                    throw e;
                }
                // Another node has declared it at the same moment.
                return 0;
            }
        });
    }

    /** Changes the table, which it first makes if need be, and has the runner look once the change is committed. */
    private <T> T write(Run run, @Nullable OpenTransaction transaction, DbAccess.Work<T> work) {
        if (!isRunning()) {
            requireLibrary();
        }
        // MySQL would commit the script's transaction at a CREATE TABLE, and on SQLite that transaction keeps out all
        // others.
        boolean createsInPlace = !hasTable && db.dialect().hasOneWriter();
        if (!hasTable && !createsInPlace) {
            db.apart(run, table::createIfMissing);
            hasTable = true;
        }
        T result = db.write(run, transaction, connection -> {
            if (createsInPlace) {
                table.createIfMissing(connection);
            }
            return work.on(connection);
        });
        Runnable committed = () -> {
            lastAdded = clock.instant();
            start();
        };
        if (transaction == null) {
            committed.run();
        } else {
            transaction.afterCommit(committed);
        }
        return result;
    }

    boolean hasTable(Run run) {
        if (!hasTable && db.apart(run, table::exists)) {
            hasTable = true;
        }
        return hasTable;
    }

    /** Starts if the table is there, and tells whether it is. */
    boolean resume(Run run) {
        if (!hasTable(run)) {
            return false;
        }
        try {
            requireLibrary();
            start();
        } catch (Fault missing) {
            ScriptRuntime.log().log(
                    Level.ERROR, "The jobs in " + table.name() + " cannot run: " + missing.getMessage());
        }
        return true;
    }

    /** Has the runner look for jobs now. The table exists. */
    synchronized void start() {
        hasTable = true;
        if (runner == null && !isStopped) {
            runner = new JobRunner(this);
        }
        if (runner != null) {
            runner.lookNow();
        }
    }

    private void stop() {
        JobRunner started;
        synchronized (this) {
            isStopped = true;
            started = runner;
        }
        if (started != null) {
            started.stop();
        }
    }

    /** Keeps a command that has ended alive until the jobs that are due have run, and for good if it has a schedule. */
    public static Outcome runToEnd(Run run, Outcome ended) {
        Jobs jobs = started(run.platform(), run.project());
        JobRunner runner = jobs == null ? null : jobs.runner;
        if (jobs == null || runner == null || ended instanceof Outcome.Failed) {
            return ended;
        }
        run.output().flush();
        Outcome waited = run.attempt(() -> jobs.awaitDueJobs(run, runner));
        return waited instanceof Outcome.Failed ? waited : ended;
    }

    private Object awaitDueJobs(Run run, JobRunner started) {
        while (true) {
            Instant dueBy = lastAdded;
            if (schedules.isEmpty()
                    && !db.read(run, connection -> started.hasJobs(connection, dueBy))
                    && dueBy.equals(lastAdded)) {
                return Nil.EMPTY;
            }
            run.deadline().sleep(schedules.isEmpty() ? 20 : 60_000);
        }
    }
}
