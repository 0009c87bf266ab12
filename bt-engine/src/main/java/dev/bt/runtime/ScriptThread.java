package dev.bt.runtime;

import org.jspecify.annotations.Nullable;

/** The only kind of thread that runs scripts: a default stack would overflow long before the call depth limit. */
public final class ScriptThread extends Thread {
    private static final long STACK_BYTES = 16L << 20;

    final Platform platform;
    private final Runnable work;
    private volatile @Nullable Run current;

    /** The bytes that this thread has {@linkplain Limits#claim claimed} since there was last found to be room. */
    long claimed;

    /** The last two long strings that the current run has found to hold no surrogates. */
    private @Nullable String simple;

    private @Nullable String simpleBefore;

    ScriptThread(Platform platform, String name, Runnable work) {
        // A lasting thread must not keep the thread-locals of the request that happened to start it.
        super(null, null, name, STACK_BYTES, false);
        this.platform = platform;
        this.work = work;
        setDaemon(true);
    }

    static @Nullable Run currentRun() {
        return currentThread() instanceof ScriptThread thread ? thread.current : null;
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
        platform.threads.add(this);
        try {
            work.run();
        } finally {
            platform.threads.remove(this);
        }
    }
}
