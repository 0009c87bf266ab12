package dev.bt.internal.lib.concurrent.work;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import java.io.OutputStream;

/** Makes the runs of tasks, producers, workers and the start-up script. */
public final class BackgroundRuns {
    /** Marks a run that is in the task pool, or that a run in the pool may be waiting for. */
    private record MayHoldUpPool() {}

    private BackgroundRuns() {}

    /** A run with no time limit. In a webapp its templates escape as a page's do, since their text may end in one. */
    public static Run create(Platform platform, Project project, OutputStream console) {
        return platform.newRun(RunPlan.streaming(project, console));
    }

    /** A run for a worker or a producer: it prints to the console as it goes, and any other run may wait for it. */
    public static Run createServing(Platform platform, Project project) {
        Run run = create(platform, project, platform.console());
        markMayHoldUpPool(run);
        return run;
    }

    public static void markMayHoldUpPool(Run run) {
        run.resources().local(MayHoldUpPool.class, ignored -> new MayHoldUpPool());
    }

    public static boolean mayHoldUpPool(Run run) {
        return run.resources().startedLocal(MayHoldUpPool.class) != null;
    }
}
