package dev.bt.internal.lib.io;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Deadline;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Ends a blocking call that has no timeout of its own, by closing what it waits on. */
public final class Cutoff implements AutoCloseable {
    private enum State {
        WAITING,
        CUT,
        CLOSED
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);
    private final Runnable cut;
    private final Deadline.Registration registration;
    private final @Nullable Future<?> timer;

    /**
     * @param millis the call's own limit, or {@code Long.MAX_VALUE}; the run's deadline always applies
     * @param cut runs at most once, on another thread, and must not block
     */
    public Cutoff(Run run, long millis, Runnable cut) {
        this.cut = cut;
        registration = run.deadline().onCancel(this::fire);
        // The deadline has its owner's timer, so most calls in a request need none of their own.
        timer = millis < run.deadline().remainingMillis() ? run.platform().schedule(this::fire, millis) : null;
    }

    private void fire() {
        if (state.compareAndSet(State.WAITING, State.CUT)) {
            cut.run();
        }
    }

    /** After {@link #close}, the answer is final. */
    public boolean hasCut() {
        return state.get() == State.CUT;
    }

    @Override
    public void close() {
        state.compareAndSet(State.WAITING, State.CLOSED);
        registration.close();
        if (timer != null) {
            timer.cancel(false);
        }
    }
}
