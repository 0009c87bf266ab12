package dev.bt.engine;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.platform.ScriptCall;
import dev.bt.spi.Deadline;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.RunPlan;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compiled code. Any number of threads may run it at once, and each run has globals of its own.
 *
 * <p>The code runs on a thread of the engine while the caller waits. A run lasts until its timers and coroutines
 * are done. Interrupting the caller cancels it.
 */
public final class Script {
    private final Platform platform;
    private final HostContext context;
    private final Project project;
    private final Path file;
    private final Function<Run, Unit> code;

    Script(Platform platform, HostContext context, Project project, Path file, Function<Run, Unit> code) {
        this.context = context;
        this.platform = platform;
        this.project = project;
        this.file = file;
        this.code = code;
    }

    /**
     * Runs with no variables and no time limit.
     *
     * @throws ScriptException if the script fails
     */
    public Result run() {
        return run(Map.of());
    }

    /**
     * Runs with no time limit.
     *
     * @param globals the script's first variables, converted as by {@link Host#toScript}
     * @throws ScriptException if the script fails
     */
    public Result run(Map<String, ? extends @Nullable Object> globals) {
        return run(globals, Deadline.none());
    }

    /**
     * Runs for at most {@code timeout}. No {@code catch} in the script can prolong it.
     *
     * @param globals the script's first variables, converted as by {@link Host#toScript}
     * @throws ScriptException if the script fails or its time runs out
     */
    public Result run(Map<String, ? extends @Nullable Object> globals, Duration timeout) {
        return run(globals, deadlineAfter(timeout));
    }

    static Deadline deadlineAfter(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("the timeout must be positive, but is " + timeout);
        }
        return Deadline.after(Math.max(1, TimeUnit.MILLISECONDS.convert(timeout)));
    }

    private Result run(Map<String, ? extends @Nullable Object> globals, Deadline deadline) {
        Map<String, Object> variables = new LinkedHashMap<>();
        globals.forEach((name, value) -> variables.put(name, Host.toScript(value)));
        return run(variables, deadline, run -> {});
    }

    /**
     * @param variables script values
     * @param afterwards may read the globals of a run that has succeeded
     */
    Result run(Map<String, Object> variables, Deadline deadline, Consumer<Run> afterwards) {
        return call(deadline, afterwards, run -> {
            variables.forEach(run.globals()::set);
            return run.files().execute(code.apply(run), file);
        });
    }

    /** Compiling needs a script thread's stack as much as running does. */
    void compile() {
        call(Deadline.none(), run -> {}, run -> code.apply(run).isTemplate());
    }

    private Result call(Deadline deadline, Consumer<Run> afterwards, Function<Run, Object> work) {
        if (platform.isClosed()) {
            throw new IllegalStateException("the engine is closed");
        }
        Outcome outcome = new Call(
                        platform.newRun(RunPlan.buffered(project, deadline)), context.capture(), work, afterwards)
                .await();
        if (outcome instanceof Outcome.Failed failed) {
            throw new ScriptException(failed, deadline.remainingMillis() == 0);
        }
        return (Result) ((Outcome.Finished) outcome).value();
    }

    private static final class Call extends ScriptCall {
        private final Function<Run, Object> work;

        private final HostContext.Captured context;
        private final Consumer<Run> afterwards;

        Call(Run run, HostContext.Captured context, Function<Run, Object> work, Consumer<Run> afterwards) {
            super(run);
            this.context = context;
            this.afterwards = afterwards;
            this.work = work;
        }

        @Override
        protected Outcome perform() {
            // The run closes first, so that its deferred blocks still have the context.
            try (HostContext.Scope ignored = context.restore();
                    run) {
                return performInContext();
            }
        }

        private Outcome performInContext() {
            Outcome outcome = Scheduler.runToEnd(run, run.attempt(() -> work.apply(run)));
            if (outcome instanceof Outcome.Failed) {
                return outcome;
            }
            Object value =
                    outcome instanceof Outcome.Exited exited ? exited.value() : ((Outcome.Finished) outcome).value();
            return run.attempt(() -> {
                afterwards.accept(run);
                return new Result(ScriptToJava.copy(value), run.output().toString());
            });
        }
    }
}
