package dev.bt.engine.internal;

import dev.bt.lib.concurrent.loop.Scheduler;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Outcome;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import dev.bt.runtime.output.Output;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A script run as the command line runs it: unconfined, with no deadline, printing to the engine's console. */
public final class Command extends ScriptCall implements Supplier<Object> {
    private final Path script;

    public Command(Platform platform, Path script) {
        super(new Run(platform, projectOf(script), Deadline.none(), Output.streaming(platform.console()), null));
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
            return Scheduler.runToEnd(run, run.attempt(this));
        } finally {
            run.output().flush();
        }
    }

    /** The entry script runs once, so it stays out of the compile cache, which takes time to start. */
    @Override
    public Object get() {
        Path file = script.toAbsolutePath().normalize();
        byte[] content = SourceFiles.read(script, script.toString());
        return run.runEntry(Units.ofFile(run.project().relative(file), content), file);
    }
}
