package dev.bt.internal.lib.concurrent.worker;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.Project;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The workers of one engine, one for each file. */
public final class Workers {
    private final Map<Path, Worker> byFile = new ConcurrentHashMap<>();
    private final JobCounts counts = new JobCounts();

    private Workers() {}

    @Builtin(name = "defworker", added = true, doc = """
                    Gives the Worker of a script file, and first loads the file into `n` lasting runtimes if it is not \
                    running or has changed. Every request and task gets the same Worker for the same file.""")
    public static Worker defworker(Run run, @Takes(Takes.Role.SEPARATE_FILE) String path, @Default("1") long n) {
        if (n < 1) {
            throw new Fault("defworker() needs at least 1 runtime, found " + n);
        }
        Path file = run.files().checked(run.files().resolve(path), Project.Access.INCLUDE);
        Unit unit = run.files().load(file);
        Path realFile;
        try {
            realFile = file.toRealPath();
        } catch (IOException e) {
            throw new Fault("cannot read the worker " + run.project().relative(file), e);
        }
        // A site's worker is known by its place in the site, so that the next release replaces it.
        Path root = run.project().root();
        Path key = run.project().webapp() && realFile.startsWith(root) ? root.relativize(realFile) : realFile;
        Workers workers = run.platform().service(Workers.class, platform -> new Workers());
        Worker known = workers.byFile.get(key);
        return known != null && isCurrent(known, unit, run) ? known : workers.start(run, file, key, n);
    }

    private static boolean isCurrent(Worker worker, Unit unit, Run run) {
        WorkerVersion version = worker.version();
        return !worker.isClosed() && version.failure() == null && version.runs(unit, run);
    }

    private synchronized Worker start(Run run, Path file, Path key, long size) {
        // Read again under the lock, or a request that saw the file before an edit could bring the old code back.
        Unit unit = run.files().load(file);
        Worker known = byFile.get(key);
        if (known != null && isCurrent(known, unit, run)) {
            return known;
        }
        WorkerVersion version =
                new WorkerVersion(run, unit, file, size, counts, known == null ? null : known.version());
        if (known != null && !known.isClosed()) {
            known.replaceVersion(version);
            return known;
        }
        Worker worker = new Worker(BackgroundWork.of(run), version);
        byFile.put(key, worker);
        return worker;
    }

    /** The figures of jobs in {@code BT.stats()}. */
    public static BtObject report(Platform platform) {
        Workers workers = Objects.requireNonNullElseGet(platform.startedService(Workers.class), Workers::new);
        return new BtObject()
                .put("queued", workers.waitingJobs())
                .put("completed", workers.counts.completed.sum())
                .put("rejected", workers.counts.rejected.sum())
                .put("skipped", workers.counts.skipped.sum());
    }

    private long waitingJobs() {
        long count = 0;
        for (Worker worker : byFile.values()) {
            count += worker.version().jobs.waitingCount();
        }
        return count;
    }
}
