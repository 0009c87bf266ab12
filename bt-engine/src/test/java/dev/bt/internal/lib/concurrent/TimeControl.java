package dev.bt.internal.lib.concurrent;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptThread;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** Script functions that decide when time is up, so that no test depends on the speed of the machine. */
@SuppressWarnings("FutureReturnValueIgnored") // The scheduled actions cannot fail.
public final class TimeControl {
    private record TimerGate(Semaphore open) {}

    private TimeControl() {}

    @Builtin(name = "expire_in", doc = "Has the deadline pass that long from now.")
    public static void expireIn(long ms) {
        run().platform().schedule(run().deadline()::expire, ms);
    }

    @Builtin(name = "expire", doc = "Has the deadline pass now.")
    public static void expire() {
        run().deadline().expire();
    }

    @Builtin(name = "hold_timer", doc = "Occupies the engine's timer, which ends the short time of deferred blocks.")
    public static void holdTimer() {
        Semaphore open = gate();
        Runnable occupy = () -> {
            try {
                open.acquire();
            } catch (InterruptedException engineClosed) {
                Thread.currentThread().interrupt();
            }
        };
        run().platform().schedule(occupy, 0);
    }

    @Builtin(name = "release_timer", doc = "Ends one `hold_timer`.")
    public static void releaseTimer() {
        gate().release();
    }

    private static Semaphore gate() {
        return run().platform().service(TimerGate.class, platform -> new TimerGate(new Semaphore(0))).open;
    }

    private static Run run() {
        return Objects.requireNonNull(((ScriptThread) Thread.currentThread()).running());
    }
}
