package dev.bt.runtime;

import static dev.bt.linkage.Operand.KNOWN_INT;
import static dev.bt.linkage.Operand.TRUTH;

import dev.bt.linkage.Op;
import dev.bt.linkage.Performs;
import dev.bt.runtime.output.Output;
import dev.bt.runtime.settings.Settings;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One set of globals with its output and deadline: a command, a request, a task or a worker. One thread at a time uses
 * it; others may only cancel its {@link #deadline}.
 */
public final class Run implements AutoCloseable {
    private static final int LONG_LOOP_BYTES = 512 << 10;
    private static final int MARK_FIELD_BITS = 21;
    private static final int MARK_FIELD = (1 << MARK_FIELD_BITS) - 1;

    /** Kept beside the call depth in a mark. */
    private static final int CATCHING = 1 << (MARK_FIELD_BITS - 1);

    /** A run has so few of these that a list is quicker than a map. */
    private record Local(
            Class<?> type, Object state, @Nullable Local earlier) {}

    /** The second half of the pair that a method has just given (see {@link Tag}). */
    public long bits;

    int tagDepth;
    private int callDepth;
    private boolean catching;
    private boolean endedInDefinition;
    private Deadline deadline;
    private @Nullable Context caller;

    private final Platform platform;
    private final Project project;
    private final Output output;
    private final Freshness freshness;
    private final @Nullable Object request;
    private final Globals globals = new Globals(this);
    private @Nullable Local locals;
    private @Nullable List<AutoCloseable> held;
    private @Nullable Context lastIncluded;

    /** @param request the web layer's view of the request that this run answers, or null if there is none */
    public Run(Platform platform, Project project, Deadline deadline, Output output, @Nullable Object request) {
        this.platform = platform;
        this.project = project;
        this.deadline = deadline;
        this.output = output;
        this.request = request;
        this.freshness = new Freshness(request != null, deadline.startNanos);
    }

    public Platform platform() {
        return platform;
    }

    public Settings settings() {
        return platform.settings();
    }

    public Builtins builtins() {
        return platform.builtins();
    }

    public Project project() {
        return project;
    }

    public Deadline deadline() {
        return deadline;
    }

    public Output output() {
        return output;
    }

    public Globals globals() {
        return globals;
    }

    public boolean inRequest() {
        return request != null;
    }

    public @Nullable Object request() {
        return request;
    }

    /**
     * Runs script code on the current {@link ScriptThread} and reports how it ended. Nothing that a script can do
     * leaves it as an exception, and the run stays usable.
     */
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

    /** Runs a file as the entry script and gives its value. */
    public Object runEntry(Unit unit, Path file) {
        if (unit.isTemplate()) {
            throw new Fault(unit.source().name() + " is a template; include it from a script instead of running it");
        }
        output.expect(unit.usualOutput);
        Object value = execute(unit, file);
        unit.noteOutput(output.size());
        return value;
    }

    /** Runs a unit's top-level code and gives its value. Its relative paths start beside {@code file}. */
    public Object execute(Unit unit, Path file) {
        Context context = lastIncluded;
        if (context == null || !context.runs(unit, file)) {
            context = new Context(this, unit, file);
            lastIncluded = context;
        }
        Context outer = caller;
        int depth = callDepth;
        try {
            return boxed(unit.main.rebind(context, Cell.NONE).call0(null, context, depth));
        } finally {
            caller = outer;
            callDepth = depth;
        }
    }

    /** Whether the value of the unit that finished last is that of an assignment or definition. */
    @Performs(op = Op.ENDED_IN_DEFINITION)
    public boolean endedInDefinition() {
        return endedInDefinition;
    }

    @Performs(op = Op.NOTE_ENDING, takes = TRUTH)
    public void noteEnding(boolean isDefinition) {
        endedInDefinition = isDefinition;
    }

    public Freshness freshness() {
        return freshness;
    }

    /** The code that called the running built-in. */
    public Context caller() {
        if (caller == null) {
            caller = new Context(this, null, project.root().resolve("main.bt"));
        }
        return caller;
    }

    /** How many calls were under way when the running built-in was called. Compiled code passes its own count along. */
    public int callDepth() {
        return callDepth;
    }

    public void calledFrom(Context context, int depth) {
        // Skipping needless stores keeps them out of loops that call back.
        if (callDepth != depth) {
            callDepth = depth;
        }
        if (caller != context) {
            caller = context;
        }
    }

    /** The absolute path that {@code text} means in the code that called the running built-in. */
    public Path resolve(String text) {
        Path directory = caller().file().getParent();
        return project.resolve(text, directory == null ? project.root() : directory);
    }

    /** Gives the path back if this run may use it in that way, and raises a fault if not. */
    public Path checked(Path path, Project.Access access) {
        project.guard().check(path, access, this);
        return path;
    }

    /** This run's own instance of some library state, made on first use and closed with the run if it can be. */
    public <T> T local(Class<T> type, Function<Run, T> factory) {
        T state = startedLocal(type);
        if (state == null) {
            state = factory.apply(this);
            locals = new Local(type, state, locals);
            if (state instanceof AutoCloseable resource) {
                hold(resource);
            }
        }
        return state;
    }

    /** The {@linkplain #local local state} if it has been made, and otherwise null. */
    public <T> @Nullable T startedLocal(Class<T> type) {
        for (Local local = locals; local != null; local = local.earlier) {
            if (local.type == type) {
                return type.cast(local.state);
            }
        }
        return null;
    }

    /** Closes the resource when the run ends, unless it is {@linkplain #release released} first. */
    public void hold(AutoCloseable resource) {
        if (held == null) {
            held = new ArrayList<>();
        }
        held.add(resource);
    }

    public void release(AutoCloseable resource) {
        int index = held == null ? -1 : held.lastIndexOf(resource);
        if (held != null && index >= 0) {
            held.remove(index);
        }
    }

    /** Closes what the run still holds, last one first. */
    @Override
    public void close() {
        while (held != null && !held.isEmpty()) {
            try {
                held.remove(held.size() - 1).close();
            } catch (Exception e) {
                Platform.log().log(Level.WARNING, "A script's resource could not be released", e);
            }
        }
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

    /** The cheap check before each built-in and after each round of a loop (see {@link Deadline#glance}). */
    public void glanceAtDeadline() {
        deadline.glance();
    }

    /** As {@link #attempt}, but also after a cancellation, for a time that all such code of the run shares. */
    public Outcome cleanUp(Supplier<Object> code, long millis) {
        if (!deadline.isCancelled()) {
            return attempt(code);
        }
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

    /** Starts a call on top of that many, and gives the new depth. */
    public int enter(int depth) {
        deadline.glance();
        if (depth >= Limits.CALL_DEPTH) {
            throw Limits.callDepthFault();
        }
        return depth + 1;
    }

    /** Starts a {@code try} block, and gives the mark at which it began. */
    @Performs(op = Op.ENTER_TRY)
    public long enterTry() {
        long mark = mark();
        catching = true;
        return mark;
    }

    /** Ends a {@code try} block that did not fail. */
    @Performs(op = Op.LEAVE_TRY, takes = KNOWN_INT)
    public void leaveTry(long mark) {
        catching = (mark & CATCHING) != 0;
    }

    /** Whether a throw is sure to meet a {@code catch}. */
    public boolean isCatching() {
        return catching;
    }

    /** Swaps the state of the call stack, 0 being an empty one, for a coroutine that has a stack of its own. */
    public int switchCalls(int state) {
        int old = calls();
        restoreCalls(state);
        return old;
    }

    private int calls() {
        return catching ? callDepth | CATCHING : callDepth;
    }

    private void restoreCalls(int state) {
        callDepth = state & ~CATCHING;
        catching = (state & CATCHING) != 0;
    }

    /** Starts a template tag, whose writes to globals last until {@link #closeTag}. */
    @Performs(op = Op.OPEN_TAG, changesCells = true)
    public void openTag() {
        tagDepth++;
    }

    @Performs(op = Op.CLOSE_TAG, changesCells = true)
    public void closeTag() {
        globals.undoTo(--tagDepth);
    }

    public boolean inTag() {
        return tagDepth > 0;
    }

    /** The present depth of calls, tags and templates, for {@link #unwind}. */
    public long mark() {
        return ((((long) output.openTemplates() << MARK_FIELD_BITS) | tagDepth) << MARK_FIELD_BITS) | calls();
    }

    /** Abandons the calls, tags and templates that an exception has left since {@code mark}. */
    public void unwind(long mark) {
        restoreCalls((int) mark & MARK_FIELD);
        tagDepth = (int) (mark >>> MARK_FIELD_BITS) & MARK_FIELD;
        globals.undoTo(tagDepth);
        output.dropTemplates((int) (mark >>> (2 * MARK_FIELD_BITS)));
    }

    /** Gives an Int as a pair. A built-in may return this to save the box. */
    public Object ofInt(long value) {
        bits = value;
        return Tag.INT;
    }

    /** Gives a Float as a pair. A built-in may return this to save the box. */
    public Object ofFloat(double value) {
        bits = Double.doubleToRawLongBits(value);
        return Tag.FLOAT;
    }

    /** Gives a value as a pair; a tag passes through, and null is {@code empty}. */
    public Object unboxed(@Nullable Object value) {
        if (value instanceof Long number) {
            return ofInt(number);
        }
        if (value instanceof Double number) {
            return ofFloat(number);
        }
        return value == null ? Nil.EMPTY : value;
    }

    /** The value of the pair that has just been given. */
    public Object boxed(Object ref) {
        return Tag.box(ref, bits);
    }
}
