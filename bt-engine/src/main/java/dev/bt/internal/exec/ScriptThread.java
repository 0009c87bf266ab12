package dev.bt.internal.exec;

import dev.bt.spi.Deadline;
import dev.bt.spi.Headroom;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.BudgetedThread;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The only kind of thread that runs scripts: a default stack would overflow long before the call depth limit. */
public final class ScriptThread extends BudgetedThread {
    private static final long STACK_BYTES = 16L << 20;
    private static final int CLAIM_STEP = 1 << 20;

    /** What all threads together may claim without asking. Hundreds of them at a full step each would fill a heap. */
    private static final long UNASKED_BYTES = Runtime.getRuntime().maxMemory() / 32;

    private final Platform platform;
    private final Set<ScriptThread> alive;
    private final Runnable work;
    private volatile @Nullable Run current;

    /** The bytes that this thread has {@linkplain Limits#claim claimed} since there was last found to be room. */
    private long claimed;

    /** The last two long strings that the current run has found to hold no surrogates. */
    private @Nullable String simple;

    private @Nullable String simpleBefore;

    /** @param alive where it lists itself while it lives */
    public ScriptThread(Platform platform, Set<ScriptThread> alive, String name, Runnable work) {
        super(name, STACK_BYTES);
        this.alive = alive;
        this.platform = platform;
        this.work = work;
        setDaemon(true);
    }

    @Override
    protected @Nullable Budget budget() {
        Run run = current;
        return run == null ? null : run.budget();
    }

    @Override
    protected void claim(long bytes) {
        claimed += bytes;
        if (claimed >= CLAIM_STEP || claimed * alive.size() >= UNASKED_BYTES) {
            Headroom headroom = platform.startedService(Headroom.class);
            if (headroom != null && !headroom.isLeft()) {
                throw Fault.limit(Headroom.USED_UP);
            }
            claimed = 0;
        }
    }

    /** Whether this very String is known to have one char for each code point. It costs less than a thread-local. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean isSimple(String text) {
        return currentThread() instanceof ScriptThread thread && (thread.simple == text || thread.simpleBefore == text);
    }

    public static void noteSimple(String text) {
        if (currentThread() instanceof ScriptThread thread) {
            thread.simpleBefore = thread.simple;
            thread.simple = text;
        }
    }

    /** The run whose code this thread is running, or null. */
    public @Nullable Run running() {
        return current;
    }

    @Nullable
    Run switchTo(@Nullable Run run) {
        Run outer = current;
        current = run;
        simple = null;
        simpleBefore = null;
        if (run != null && platform.isClosed()) {
            run.deadline().shutDown();
        }
        return outer;
    }

    @Override
    public void run() {
        alive.add(this);
        try {
            work.run();
        } finally {
            alive.remove(this);
        }
    }

    /** The deadline of the run on the current thread, for code that is not handed the run. */
    public static Deadline currentDeadline() {
        Run run = currentThread() instanceof ScriptThread thread ? thread.current : null;
        return run == null ? Deadline.none() : run.deadline();
    }
}
