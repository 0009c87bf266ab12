package dev.bt.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * When a run must stop. It has no timer of its own: its owner calls {@link #expire} on time, so that a check is one
 * volatile read. Each run has its own, so a late cancel cannot reach the next script on the same thread.
 */
public final class Deadline {
    /** Ends an {@link #onCancel} registration. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** A wait that is under way. */
    public interface Wait extends AutoCloseable {
        @Override
        void close();
    }

    /** Counts waits, since they nest, and since threads that work for a waiting script begin their own. */
    private static final class OpenWaits implements Wait {
        private final @Nullable WaitListener listener;
        private int count;
        private boolean isAnnounced;

        OpenWaits(@Nullable WaitListener listener) {
            this.listener = listener;
        }

        Wait begin(boolean announces) {
            if (listener != null) {
                synchronized (this) {
                    count++;
                    if (announces) {
                        announce();
                    }
                }
            }
            return this;
        }

        synchronized void announce() {
            if (listener != null && count > 0 && !isAnnounced) {
                isAnnounced = true;
                listener.waitBegan();
            }
        }

        void giveWay() {
            if (listener != null && hasNone()) {
                listener.giveWay();
            }
        }

        private synchronized boolean hasNone() {
            return count == 0;
        }

        @Override
        public void close() {
            if (listener != null && endsAnnounced()) {
                listener.waitEnded();
            }
        }

        private synchronized boolean endsAnnounced() {
            if (--count > 0 || !isAnnounced) {
                return false;
            }
            isAnnounced = false;
            return true;
        }
    }

    public static final String STOPPING = "The script was stopped because the engine is shutting down";

    private static final long NEVER = Long.MAX_VALUE;

    private static final OpenWaits UNHEARD = new OpenWaits(null);

    private final long timeoutMillis;
    private final OpenWaits waits;
    private final long startNanos = System.nanoTime();
    private volatile @Nullable String reason;
    private volatile @Nullable Cancelled firstStop;

    /** Set while the run must stop, or has been asked to give way. One flag for both keeps a check to one read. */
    private volatile boolean alerted;

    /** Plain copies of that flag and of there being a reason, for the glances. */
    private boolean seemsAlerted;

    private boolean stopped;

    private @Nullable List<Runnable> actions;

    /** What deferred blocks run under once this one is cancelled; it is its own. */
    private @Nullable Deadline cleanup;

    private Deadline(long timeoutMillis, OpenWaits waits) {
        this.waits = waits;
        this.timeoutMillis = timeoutMillis;
    }

    /** For a run that only a cancellation stops. */
    public static Deadline none() {
        return new Deadline(NEVER, UNHEARD);
    }

    public static Deadline after(long millis) {
        return new Deadline(millis, UNHEARD);
    }

    /** For a run whose owner wants to hear of its waits. */
    public static Deadline after(long millis, WaitListener listener) {
        return new Deadline(millis, new OpenWaits(listener));
    }

    /**
     * Announces that the script is about to block on something other than a CPU, until the result is closed. Every wait
     * of a script passes through here. No script code may run meanwhile.
     */
    public Wait beginWait() {
        return waits.begin(true);
    }

    /** As {@link #beginWait}, but the owner hears of it only at {@link #announceWait}, or from a wait inside it. */
    public Wait beginUnannouncedWait() {
        return waits.begin(false);
    }

    /** Tells the owner of the wait that is under way, if there is one. For any thread. */
    public void announceWait() {
        waits.announce();
    }

    /** When it began, by {@link System#nanoTime}. */
    public long startNanos() {
        return startNanos;
    }

    /** The short time that the deferred blocks of a cancelled run share. */
    @SuppressWarnings("FutureReturnValueIgnored") // Expiring cannot fail, and is never called off.
    public Deadline forCleanup(long millis, ScriptRuntime runtime) {
        if (cleanup == null) {
            cleanup = new Deadline(millis, waits);
            cleanup.cleanup = cleanup;
            runtime.schedule(cleanup::expire, millis);
        }
        return cleanup;
    }

    /** Whether this is the short time that deferred blocks get after a cancellation. */
    public boolean isCleanup() {
        return cleanup == this;
    }

    /** Raises {@link Cancelled} if the run must stop. If it was asked to give way, this is where it does. */
    public void check() {
        if (alerted) {
            heedAlert();
        }
    }

    /**
     * As {@link #check}, but with a plain read, which unlike a volatile one lets the JIT optimise across it. The JIT
     * may also lift it out of a loop that calls nothing, so such a loop must {@link #check} now and then too.
     */
    public void glance() {
        if (seemsAlerted) {
            heedAlert();
        }
    }

    /** A {@link #glance} that never gives way: a call that can return would keep the JIT from optimising a loop. */
    public void glanceForStop() {
        if (stopped && reason != null) {
            throw cancelled();
        }
    }

    private void heedAlert() {
        if (clearAlert()) {
            waits.giveWay();
        }
        if (reason != null) {
            throw cancelled();
        }
    }

    private synchronized boolean clearAlert() {
        if (reason != null) {
            return false;
        }
        seemsAlerted = false;
        alerted = false;
        return true;
    }

    /** Has the script call {@link WaitListener#giveWay} at its next check, unless it is waiting then. For any thread. */
    public void askToGiveWay() {
        seemsAlerted = true;
        alerted = true;
    }

    /**
     * Says which route of a front controller the script serves, so that each route gets its own share of the pool. If
     * that share is used up, this throws what ends the request with a 503.
     *
     * @param route the pattern that matched, such as {@code GET /users/:id}, and not the path
     */
    public void nameRoute(String route) {
        if (waits.listener != null) {
            waits.listener.routeNamed(route);
        }
    }

    private Cancelled cancelled() {
        Cancelled stop = new Cancelled(String.valueOf(reason));
        if (firstStop == null) {
            firstStop = stop;
        }
        return stop;
    }

    /** What stopped the script, and so knows where it was; null until the script has noticed the cancellation. */
    public @Nullable Cancelled firstStop() {
        return firstStop;
    }

    public boolean isCancelled() {
        return reason != null;
    }

    /** The time left, rounded up and at least 0; {@code Long.MAX_VALUE} if there is no limit. */
    public long remainingMillis() {
        if (timeoutMillis == NEVER) {
            return NEVER;
        }
        return Math.max(0, timeoutMillis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
    }

    /** As {@link #check}, but also reads the clock: for use after a wait, which may end before the owner's timer. */
    public void checkClock() {
        if (remainingMillis() == 0) {
            expire();
        }
        check();
    }

    /** The sentence that tells of this deadline having passed. */
    public String expiryMessage() {
        return "I/O blocking task execution exceeds " + timeoutMillis + " milliseconds";
    }

    public void expire() {
        cancel(expiryMessage());
    }

    /** Stops the run because its engine closes. Deferred blocks that have begun keep their short time. */
    public void shutDown() {
        if (!isCleanup()) {
            cancel(STOPPING);
        }
    }

    /** Stops the run, from any thread. Only the first reason counts. */
    public void cancel(String why) {
        List<Runnable> due;
        synchronized (this) {
            if (reason != null) {
                return;
            }
            reason = why;
            stopped = true;
            seemsAlerted = true;
            alerted = true;
            due = actions;
            actions = null;
            notifyAll();
        }
        if (due != null) {
            due.forEach(Runnable::run);
        }
    }

    /**
     * Runs {@code action} on the cancelling thread, or at once if that is past. It must neither block nor throw, and
     * may still be running when the registration has been closed.
     */
    public Registration onCancel(Runnable action) {
        synchronized (this) {
            if (reason == null) {
                if (actions == null) {
                    actions = new ArrayList<>();
                }
                actions.add(action);
                return () -> forget(action);
            }
        }
        action.run();
        return () -> {};
    }

    private synchronized void forget(Runnable action) {
        if (actions != null) {
            actions.remove(action);
        }
    }

    /** Waits that long, unless the run is cancelled first. */
    public void sleep(long millis) {
        long start = System.nanoTime();
        long nanos = TimeUnit.MILLISECONDS.toNanos(Math.min(millis, remainingMillis()));
        try (Wait ignored = beginWait()) {
            synchronized (this) {
                for (long left = nanos; left > 0 && reason == null; left = nanos - (System.nanoTime() - start)) {
                    TimeUnit.NANOSECONDS.timedWait(this, left);
                }
            }
        } catch (InterruptedException e) {
            throw interrupted();
        }
        checkClock();
    }

    /** What to throw when a wait is interrupted, which only a shutdown does. */
    public Cancelled interrupted() {
        cancel(STOPPING);
        return cancelled();
    }
}
