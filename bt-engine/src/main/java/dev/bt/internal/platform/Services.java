package dev.bt.internal.platform;

import dev.bt.internal.exec.Platform;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The state that library modules keep for one engine, such as connection pools. */
final class Services {
    private final Map<Class<?>, Object> started = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();
    private boolean isSealed;

    <T> @Nullable T find(Class<T> type) {
        return type.cast(started.get(type));
    }

    synchronized <T> T start(Class<T> type, Function<Platform, T> factory, Platform platform) {
        T service = find(type);
        if (service == null) {
            requireOpen();
            service = factory.apply(platform);
            add(type, service);
        }
        return service;
    }

    synchronized <T> void share(Class<T> type, T service) {
        requireOpen();
        started.put(type, service);
    }

    synchronized <T> void add(Class<T> type, T service) {
        share(type, service);
        if (service instanceof AutoCloseable resource) {
            open.push(resource);
        }
    }

    private void requireOpen() {
        if (isSealed) {
            throw new Cancelled(Deadline.STOPPING);
        }
    }

    /** Lets no more services start, and tells whether this call was the first. */
    synchronized boolean seal() {
        boolean isFirst = !isSealed;
        isSealed = true;
        return isFirst;
    }

    /** Closes them, last one first. */
    void closeAll() {
        for (AutoCloseable service : open) {
            try {
                service.close();
            } catch (Exception e) {
                ScriptRuntime.log().log(
                        Level.WARNING, "Could not close " + service.getClass().getSimpleName(), e);
            }
        }
    }
}
