package dev.bt.lib.concurrent;

import dev.bt.runtime.Fault;
import dev.bt.runtime.IncludedFiles;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import dev.bt.runtime.settings.Setting;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The runtimes that run one version of a worker's file. */
final class Crew {
    /** Marks a run as one of a crew's. */
    private record Membership(Crew crew) {}

    final Unit unit;
    final JobQueue jobs;

    private final Background background;
    private final Project project;
    private final Path file;
    private final int size;
    private final IncludedFiles included = new IncludedFiles();
    private final CountDownLatch alive;
    private volatile @Nullable Failure breakdown;

    /** @param previous the crew that this one replaces, which the caller closes next */
    Crew(Run creator, Unit unit, Path file, long size, @Nullable Crew previous) {
        this.background = Background.of(creator);
        background.reserve(Background.Kind.WORKER, size);
        this.unit = unit;
        this.project = creator.project();
        this.file = file;
        this.size = (int) size;
        this.jobs = new JobQueue(background, this.size);
        this.alive = new CountDownLatch(this.size);
        CountDownLatch predecessors = previous == null ? new CountDownLatch(0) : previous.alive;
        for (int i = 0; i < size; i++) {
            try {
                background.startThread(Background.Kind.WORKER, () -> live(predecessors));
            } catch (Fault noThread) {
                breakDown(noThread);
                leave();
            }
        }
    }

    /** Why it does not work, or null if it does. */
    @Nullable
    Failure breakdown() {
        return breakdown;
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
        Membership membership = size == 1 ? run.startedLocal(Membership.class) : null;
        return membership != null && membership.crew == this;
    }

    private void live(CountDownLatch predecessors) {
        try (Run run = background.newRun(project)) {
            run.local(Membership.class, ignored -> new Membership(this));
            Outcome outcome = run.attempt(() -> {
                awaitEnd(predecessors, run);
                included.record(run, () -> load(run));
                serve(run);
                return Nil.EMPTY;
            });
            if (outcome instanceof Outcome.Failed failed) {
                breakDown(failed.cause());
            }
        } finally {
            leave();
        }
    }

    /** The old version may own a port or file that the new one opens. One that is stuck must not block it for good. */
    private static void awaitEnd(CountDownLatch predecessors, Run run) {
        try {
            predecessors.await(run.settings().number(Setting.IO_SHUTDOWN_TIMEOUT_MS), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
    }

    private void load(Run run) {
        if (run.attempt(() -> run.runEntry(unit, file)) instanceof Outcome.Failed failed) {
            breakDown(failed.cause());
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
            Job job = jobs.take(scheduler);
            if (job != null) {
                Result result = Result.guarding(() -> job.perform(run));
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

    private void breakDown(Throwable cause) {
        Failure failure = Failure.of(cause);
        if (failure.isCancellation() && background.platform.isClosed()) {
            failure.markKnown();
        }
        failure.log("The worker " + unit.source().name());
        Failure told =
                Failure.of(new Fault("the worker " + unit.source().name() + " has failed: " + failure.message(unit)));
        told.markKnown();
        breakdown = told;
        for (Job job : jobs.abandon()) {
            job.deliver(new Result(Nil.EMPTY, told));
        }
    }

    private void leave() {
        background.release(Background.Kind.WORKER);
        alive.countDown();
    }
}
