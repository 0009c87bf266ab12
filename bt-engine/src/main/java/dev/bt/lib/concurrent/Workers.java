package dev.bt.lib.concurrent;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The workers of one engine, one for each file. */
public final class Workers {
    private final Map<Path, Worker> byRealFile = new ConcurrentHashMap<>();

    Workers() {}

    @Builtin(name = "defworker", added = true, doc = """
                    Gives the Worker of a script file, and first loads the file into `n` lasting runtimes if it is not \
                    running or has changed. Every request and task gets the same Worker for the same file.""")
    public static Worker defworker(Run run, String path, @Default("1") long n) {
        if (n < 1) {
            throw new Fault("defworker() needs at least 1 runtime, found " + n);
        }
        Path file = run.checked(run.resolve(path), Project.Access.INCLUDE);
        Unit unit = run.platform().loader().file(file, run);
        Path realFile;
        try {
            realFile = file.toRealPath();
        } catch (IOException e) {
            throw new Fault("cannot read the worker " + run.project().relative(file), e);
        }
        Workers workers = run.platform().service(Workers.class, platform -> new Workers());
        Worker known = workers.byRealFile.get(realFile);
        return known != null && isCurrent(known, unit) ? known : workers.start(run, file, realFile, n);
    }

    private static boolean isCurrent(Worker worker, Unit unit) {
        Crew crew = worker.crew();
        return !worker.isClosed() && crew.breakdown() == null && crew.runs(unit);
    }

    private synchronized Worker start(Run run, Path file, Path realFile, long size) {
        // Read again under the lock, or a request that saw the file before an edit could bring the old code back.
        Unit unit = run.platform().loader().file(file, run);
        Worker known = byRealFile.get(realFile);
        if (known != null && isCurrent(known, unit)) {
            return known;
        }
        Crew crew = new Crew(run, unit, file, size, known == null ? null : known.crew());
        if (known != null && !known.isClosed()) {
            known.replaceCrew(crew);
            return known;
        }
        Worker worker = new Worker(Background.of(run), crew);
        byRealFile.put(realFile, worker);
        return worker;
    }

    long waitingJobs() {
        long count = 0;
        for (Worker worker : byRealFile.values()) {
            count += worker.crew().jobs.waitingCount();
        }
        return count;
    }
}
