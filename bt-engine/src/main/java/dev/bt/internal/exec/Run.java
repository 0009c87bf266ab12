package dev.bt.internal.exec;

import dev.bt.internal.render.Output;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.Outcome;
import dev.bt.spi.Project;
import dev.bt.spi.Resources;
import dev.bt.spi.RunPlan;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A run as the engine sees it. It joins the parts that each do one job for it, and keeps script code under its
 * deadline. Only {@link Platform#newRun} makes one.
 */
public final class Run extends CallStack implements ScriptRun {
    private static final int LONG_LOOP_BYTES = 512 << 10;

    private final Platform platform;
    private final Project project;
    private final Output output;
    private final boolean isRequest;
    private final RunFiles files;
    private final Globals globals = new Globals(this);
    private final Resources<Run> resources = new Resources<>(this);
    private final Budget budget = new RunBudget(this);
    private Deadline deadline;
    /** The {@linkplain Resources#local local state} that each call into the host needs, where it takes one load. */
    public @Nullable Object hostCalls;

    Run(Platform platform, RunPlan plan) {
        this.platform = platform;
        this.project = plan.project();
        this.deadline = plan.deadline();
        this.output = new Output(plan.sink(), plan.outputLimit(), project.escapesTemplates());
        this.isRequest = plan.isRequest();
        this.files = new RunFiles(this, new Freshness(isRequest, deadline.startNanos()));
    }

    @Override
    public Platform platform() {
        return platform;
    }

    @Override
    public Settings settings() {
        return platform.settings();
    }

    public Builtins builtins() {
        return platform.builtins();
    }

    @Override
    public Project project() {
        return project;
    }

    @Override
    public Deadline deadline() {
        return deadline;
    }

    @Override
    public Output output() {
        return output;
    }

    @Override
    public Globals globals() {
        return globals;
    }

    @Override
    public RunFiles files() {
        return files;
    }

    @Override
    public Resources<Run> resources() {
        return resources;
    }

    public Budget budget() {
        return budget;
    }

    public boolean inRequest() {
        return isRequest;
    }

    @Override
    public void setGlobal(String name, Object value) {
        globals.set(name, value);
    }

    /** The code that called the running built-in. */
    public Context caller() {
        if (caller == null) {
            caller = new Context(this, null, project.root().resolve("main.bt"), Context.NOTHING_HIDDEN, false);
        }
        return caller;
    }

    @Override
    public Object call(Object function, Object... args) {
        return Methods.callable(function).call(this, args);
    }

    @Override
    public RuntimeException exit() {
        return new Exit(null);
    }

    @Override
    public Outcome attempt(Supplier<Object> code) {
        ScriptThread thread = (ScriptThread) Thread.currentThread();
        Run outer = thread.switchTo(this);
        long mark = mark();
        catching = false;
        try {
            try {
                checkDeadline();
                return new Outcome.Finished(code.get());
            } catch (Exit exit) {
                unwind(mark);
                return exit.finish(output);
            }
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError | LinkageError failure) {
            unwind(mark);
            return new Outcome.Failed(failure);
        } finally {
            leaveTry(mark);
            thread.switchTo(outer);
        }
    }

    /** As {@link #attempt}, but also after a cancellation, for a time that all such code of the run shares. */
    public Outcome cleanUp(Supplier<Object> code) {
        if (!deadline.isCancelled()) {
            return attempt(code);
        }
        long millis = settings().number(EngineSettings.DEFER_TIMEOUT_MS);
        Deadline usual = switchDeadline(deadline.forCleanup(millis, platform));
        try {
            return attempt(code);
        } finally {
            deadline = usual;
        }
    }

    /** Sets the deadline and gives the old one, for a job that can be stopped without ending the run. */
    public Deadline switchDeadline(Deadline other) {
        Deadline old = deadline;
        deadline = other;
        return old;
    }

    public void checkDeadline() {
        deadline.check();
    }

    /** Comes after many rounds of a loop, which may have made small values that nothing has claimed. */
    public void checkLongLoop() {
        deadline.check();
        if (project.webapp()) {
            Limits.claim(LONG_LOOP_BYTES);
        }
    }

    /** The cheap check before each built-in (see {@link Deadline#glance}). */
    public void glanceAtDeadline() {
        deadline.glance();
    }

    /** The cheap check after each round of a loop, which leaves giving way to {@link #checkLongLoop}. */
    public void glanceAfterRound() {
        deadline.glanceForStop();
    }

    /** Starts a call on top of that many, and gives the new depth. */
    public int enter(int depth) {
        deadline.glance();
        if (depth >= Limits.CALL_DEPTH) {
            throw Limits.callDepthFault();
        }
        return depth + 1;
    }

    @Override
    public void close() {
        resources.close();
    }
}
