package dev.bt.internal.host.watch;

import dev.bt.spi.ScriptRuntime;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Looks at the runs of one engine that have called the host lately. While there are none, it sets no timer. */
final class CallWatcher {
    private static final int MILLIS_BETWEEN_LOOKS = 4;

    private final ScriptRuntime runtime;
    private final Set<HostCalls> watched = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean isScheduled = new AtomicBoolean();

    CallWatcher(ScriptRuntime runtime) {
        this.runtime = runtime;
    }

    void add(HostCalls calls) {
        watched.add(calls);
        schedule();
    }

    void remove(HostCalls calls) {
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
            watched.forEach(HostCalls::look);
        } finally {
            isScheduled.set(false);
            if (!watched.isEmpty()) {
                schedule();
            }
        }
    }
}
