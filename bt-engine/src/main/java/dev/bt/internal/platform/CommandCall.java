package dev.bt.internal.platform;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.jobs.Jobs;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A script run as the command line runs it: unconfined, with no deadline, printing to the engine's console. */
public final class CommandCall extends ScriptCall implements Supplier<Object> {
    private final Path script;

    public CommandCall(Platform platform, Path script) {
        super(platform.newRun(RunPlan.streaming(projectOf(script), platform.console())));
        this.script = script;
    }

    /** The project whose root is the folder of an entry script. */
    public static Project projectOf(Path script) {
        Path file = script.toAbsolutePath().normalize();
        Path folder = file.getParent();
        return Project.unconfined(folder == null ? file : folder);
    }

    @Override
    protected Outcome perform() {
        try {
            return Jobs.runToEnd(run, Scheduler.runToEnd(run, run.attempt(this)));
        } finally {
            run.output().flush();
        }
    }

    /** The entry script runs once, so it stays out of the compile cache, which takes time to start. */
    @Override
    public Object get() {
        Path file = script.toAbsolutePath().normalize();
        byte[] content = SourceFiles.read(script, script.toString());
        return run.files().runEntry(Units.ofFile(run.project().relative(file), content), file);
    }
}
