package dev.bt.internal.lib.client;

import dev.bt.internal.exec.Run;
import dev.bt.spi.ScriptRuntime;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Looks now and then at calls that should be quick, to catch those that last. While there are none, it sets no timer. */
public final class CallWatcher {
    public interface Watched {
        /** Comes on the timer's thread, so it must not block. */
        void look();
    }

    private static final int MILLIS_BETWEEN_LOOKS = 4;

    private final ScriptRuntime runtime;
    private final Set<Watched> watched = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean isScheduled = new AtomicBoolean();

    private CallWatcher(ScriptRuntime runtime) {
        this.runtime = runtime;
    }

    public static CallWatcher of(Run run) {
        return run.platform().service(CallWatcher.class, CallWatcher::new);
    }

    public void add(Watched calls) {
        watched.add(calls);
        schedule();
    }

    public void remove(Watched calls) {
        watched.remove(calls);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A look is never called off.
    private void schedule() {
        if (!isScheduled.get() && isScheduled.compareAndSet(false, true)) {
            runtime.schedule(this::look, MILLIS_BETWEEN_LOOKS);
        }
    }

    private void look() {
        try {
            watched.forEach(Watched::look);
        } finally {
            isScheduled.set(false);
            if (!watched.isEmpty()) {
                schedule();
            }
        }
    }
}
