package dev.bt.runtime;

import org.jspecify.annotations.Nullable;

/** The only kind of thread that runs scripts: a default stack would overflow long before the call depth limit. */
public final class ScriptThread extends Thread {
    private static final long STACK_BYTES = 16L << 20;

    private final Platform platform;
    private final Runnable work;
    private volatile @Nullable Run current;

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

    /** The run whose code this thread is running, or null. */
    public @Nullable Run running() {
        return current;
    }

    @Nullable
    Run switchTo(@Nullable Run run) {
        Run outer = current;
        current = run;
        if (run != null && run != outer && platform.isClosed()) {
            run.deadline().cancel(Platform.STOPPING);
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
