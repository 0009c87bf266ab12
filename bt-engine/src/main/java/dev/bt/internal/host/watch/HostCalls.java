package dev.bt.internal.host.watch;

import dev.bt.internal.exec.Freshness;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.CallWatcher;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The calls that one run makes into its host. Most return within nanoseconds, so a call only writes its number here. The
 * {@link CallWatcher} looks now and then: it begins a wait for a call that lasts, and interrupts one whose run is
 * cancelled. It first raises a flag and acts one look later, so the call is sure to see the flag as it leaves, and then
 * undoes both under the lock. No interrupt can therefore outlive its call.
 */
public final class HostCalls implements CallWatcher.Watched, AutoCloseable {
    private static final long IN_CALL = 1;
    private static final long ONE_CALL = 2;
    private static final long ONE_CHANGE = 1L << Integer.SIZE;
    private static final VarHandle STATE = stateField();

    private final Run run;
    private final Freshness freshness;
    private final CallWatcher watcher;
    /** Counts the changes and the calls, and tells whether one is under way. One word keeps a call to two stores. */
    private long state;

    private Thread thread = Thread.currentThread();
    private volatile boolean isFlagged = true;

    // The rest is guarded by this object's monitor.
    private long seen;
    private boolean isWatched;
    private boolean isInterrupted;
    private Deadline.@Nullable Wait wait;

    private HostCalls(Run run) {
        this.run = run;
        this.freshness = run.files().freshness();
        this.watcher = CallWatcher.of(run);
    }

    private static VarHandle stateField() {
        try {
            return MethodHandles.lookup().findVarHandle(HostCalls.class, "state", long.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no such field", e);
        }
    }

    public static HostCalls of(Run run) {
        return run.hostCalls instanceof HostCalls calls ? calls : start(run);
    }

    private static HostCalls start(Run run) {
        HostCalls calls = run.resources().local(HostCalls.class, HostCalls::new);
        run.hostCalls = calls;
        return calls;
    }

    /** Begins a call that only reads, and gives what {@link #leave} or {@link #failed} needs to end it. */
    public long enterGetter() {
        return enter(ONE_CALL);
    }

    /** As {@link #enterGetter}, for a call that may change the host's objects or a script's file. */
    public long enterMethod() {
        freshness.noteOutsideCall();
        return enter(ONE_CHANGE);
    }

    private long enter(long step) {
        run.checkDeadline();
        if (thread != Thread.currentThread()) {
            thread = Thread.currentThread();
        }
        long before = state;
        STATE.setRelease(this, (before | IN_CALL) + step);
        if (isFlagged) {
            settle();
        }
        return before & IN_CALL;
    }

    /** Differs whenever the script may have changed the host's objects. */
    public int changes() {
        return (int) (state >>> Integer.SIZE);
    }

    /** Ends a call, and tells whether it lasted long enough to be taken for a wait. */
    public boolean leave(long outer) {
        STATE.setRelease(this, (state & ~IN_CALL) | outer);
        return isFlagged && settleAndCheck();
    }

    private boolean settleAndCheck() {
        boolean lasted = settle();
        run.checkDeadline();
        return lasted;
    }

    /** Ends a call that threw, and gives what the script gets. */
    public RuntimeException failed(long outer, Throwable failure) {
        leave(outer);
        run.checkDeadline();
        if (failure instanceof VirtualMachineError exhausted) {
            throw exhausted;
        }
        return failure instanceof Fault || failure instanceof Thrown
                ? (RuntimeException) failure
                : Thrown.java(failure);
    }

    private boolean settle() {
        Deadline.Wait begun;
        synchronized (this) {
            isFlagged = false;
            if (isInterrupted) {
                isInterrupted = false;
                Thread.interrupted();
            }
            if (!isWatched) {
                isWatched = true;
                watcher.add(this);
            }
            begun = wait;
            wait = null;
        }
        if (begun != null) {
            begun.close();
        }
        return begun != null;
    }

    @Override
    public synchronized void look() {
        long call = (long) STATE.getAcquire(this);
        boolean isUnchanged = isFlagged && call == seen;
        seen = call;
        isFlagged = true;
        if (!isUnchanged || !isWatched) {
            return;
        }
        if ((call & IN_CALL) == 0) {
            close();
            return;
        }
        if (wait == null) {
            wait = run.deadline().beginWait();
        }
        // Only once, since the host may have to wait again in order to clean up.
        if (!isInterrupted && run.deadline().isCancelled()) {
            isInterrupted = true;
            thread.interrupt();
        }
    }

    /** Leaves the watcher until the next call. */
    @Override
    public synchronized void close() {
        isFlagged = true;
        isWatched = false;
        watcher.remove(this);
    }
}
