package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.exec.IncludedFiles;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.work.BackgroundRuns;
import dev.bt.internal.lib.concurrent.work.BackgroundWork;
import dev.bt.internal.lib.concurrent.work.ThreadKind;
import dev.bt.internal.lib.concurrent.work.WorkFailure;
import dev.bt.internal.lib.concurrent.work.WorkResult;
import dev.bt.internal.lib.concurrent.work.WorkSettings;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.UnsavedWork;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The runtimes that run one version of a worker's file. */
final class WorkerVersion {
    /** Marks a run as one of a version's runtimes. */
    private record Owner(WorkerVersion version) {}

    final Unit unit;
    final JobQueue jobs;

    private final BackgroundWork background;
    private final Project project;
    private final Path file;
    private final int size;
    private final IncludedFiles included = new IncludedFiles();
    private final CountDownLatch alive;
    private volatile @Nullable WorkFailure failure;

    /** @param previous the version that this one replaces, which the caller closes next */
    WorkerVersion(Run creator, Unit unit, Path file, long size, JobCounts counts, @Nullable WorkerVersion previous) {
        this.background = BackgroundWork.of(creator);
        background.reserve(ThreadKind.WORKER, size);
        this.unit = unit;
        this.project = creator.project();
        this.file = file;
        this.size = (int) size;
        this.jobs = new JobQueue(
                counts, background.backlog, this.size, creator.settings().number(WorkSettings.TASK_QUEUE));
        this.alive = new CountDownLatch(this.size);
        CountDownLatch predecessors = previous == null ? new CountDownLatch(0) : previous.alive;
        for (int i = 0; i < size; i++) {
            try {
                background.startThread(ThreadKind.WORKER, () -> runRuntime(predecessors));
            } catch (Fault noThread) {
                fail(noThread);
                endRuntime();
            }
        }
    }

    /** Why it does not work, or null if it does. */
    @Nullable
    WorkFailure failure() {
        return failure;
    }

    /** Whether a caller with that version of the file has nothing newer to offer. */
    boolean runs(Unit code, Run caller) {
        long ahead = project.guard().release() - caller.project().guard().release();
        if (ahead != 0) {
            return ahead > 0;
        }
        return unit.hasSourceOf(code) && included.areUnchanged(caller);
    }

    boolean isOnlyRuntime(Run run) {
        Owner owner = size == 1 ? run.resources().startedLocal(Owner.class) : null;
        return owner != null && owner.version == this;
    }

    private void runRuntime(CountDownLatch predecessors) {
        try (Run run = BackgroundRuns.createServing(background.platform, project)) {
            run.resources().local(Owner.class, ignored -> new Owner(this));
            Outcome outcome = run.attempt(() -> {
                awaitEnd(predecessors, run);
                included.record(run, () -> load(run));
                serve(run);
                return Nil.EMPTY;
            });
            if (outcome instanceof Outcome.Failed failed) {
                fail(failed.cause());
            }
        } finally {
            endRuntime();
        }
    }

    /** The old version may own a port or file that the new one opens. One that is stuck must not block it for good. */
    private static void awaitEnd(CountDownLatch predecessors, Run run) {
        try (Deadline.Wait ignored = run.deadline().beginWait()) {
            predecessors.await(run.settings().number(EngineSettings.IO_SHUTDOWN_TIMEOUT_MS), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
    }

    private void load(Run run) {
        if (UnsavedWork.settle(run, run.attempt(() -> run.files().runEntry(unit, file)))
                instanceof Outcome.Failed failed) {
            fail(failed.cause());
        }
    }

    private void serve(Run run) {
        Scheduler scheduler = Scheduler.of(run);
        while (!jobs.isDrained()) {
            if (run.platform().isClosed()) {
                // The shutdown may have cancelled only the deadline of a stream's job.
                throw run.deadline().interrupted();
            }
            scheduler.runReady();
            WorkerJob job = jobs.take(scheduler);
            if (job != null) {
                WorkResult result = WorkResult.guarding(() -> job.perform(run));
                if (result.failure() != null) {
                    result.failure().happenedIn(unit.source().name());
                }
                jobs.finished(job);
                job.deliver(result);
            } else if (!jobs.isDrained()) {
                scheduler.idle();
                jobs.stopWaiting(scheduler);
            }
        }
    }

    private void fail(Throwable cause) {
        WorkFailure found = WorkFailure.of(cause);
        if (found.isCancellation() && background.platform.isClosed()) {
            found.markKnown();
        }
        found.log("The worker " + unit.source().name());
        WorkFailure told =
                WorkFailure.of(new Fault("the worker " + unit.source().name() + " has failed: " + found.message(unit)));
        told.markKnown();
        failure = told;
        for (WorkerJob job : jobs.abandon()) {
            job.deliver(new WorkResult(Nil.EMPTY, told));
        }
    }

    private void endRuntime() {
        background.release(ThreadKind.WORKER);
        alive.countDown();
    }
}
