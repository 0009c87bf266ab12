package dev.bt.internal.lib.concurrent.work;

import dev.bt.internal.exec.Platform;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Logs each failure that no script reads within a short time, or before the engine closes. */
public final class UnreadFailures {
    private static final long GRACE_MILLIS = 2000;

    private final Platform platform;
    private final Map<WorkFailure, String> unread = new ConcurrentHashMap<>();
    private volatile boolean closed;

    UnreadFailures(Platform platform) {
        this.platform = platform;
    }

    /** Call this before any script can see the failure. */
    public void watch(@Nullable WorkFailure failure, String work) {
        if (failure == null || failure.isKnown() || (failure.isCancellation() && platform.isClosed())) {
            return;
        }
        Future<?> reminder = platform.schedule(() -> failure.log(work), GRACE_MILLIS);
        failure.whenKnown(() -> {
            unread.remove(failure);
            reminder.cancel(false);
        });
        unread.put(failure, work);
        if (closed || failure.isKnown()) {
            unread.remove(failure);
            failure.log(work);
        }
    }

    void close() {
        closed = true;
        unread.forEach(WorkFailure::log);
    }
}
