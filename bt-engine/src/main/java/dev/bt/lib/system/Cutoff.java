package dev.bt.lib.system;

import dev.bt.runtime.Deadline;
import dev.bt.runtime.Run;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Ends a blocking call that has no timeout of its own, by closing what it waits on. */
public final class Cutoff implements AutoCloseable {
    private final AtomicBoolean isOver = new AtomicBoolean();
    private final Runnable cut;
    private final Deadline.Registration registration;
    private final @Nullable Future<?> timer;
    private volatile boolean hasCut;

    /**
     * @param millis the call's own limit, or {@code Long.MAX_VALUE}; the run's deadline always applies
     * @param cut runs at most once, on another thread, and must not block
     */
    public Cutoff(Run run, long millis, Runnable cut) {
        this.cut = cut;
        long wait = Math.min(millis, run.deadline().remainingMillis());
        registration = run.deadline().onCancel(this::fire);
        timer = wait == Long.MAX_VALUE ? null : run.platform().schedule(this::fire, wait);
    }

    private void fire() {
        if (isOver.compareAndSet(false, true)) {
            hasCut = true;
            cut.run();
        }
    }

    public boolean hasCut() {
        return hasCut;
    }

    @Override
    public void close() {
        isOver.set(true);
        registration.close();
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
