package dev.bt.servlet.internal.pool;

import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.ThreadMXBean;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Platform;
import dev.bt.runtime.Run;
import dev.bt.runtime.ScriptThread;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/**
 * Cancels the run that has allocated most when the heap stays nearly full. It works only when the collector has, so
 * that requests pay nothing for it.
 */
public final class HeapGuard implements NotificationListener, AutoCloseable {
    private static final double NEARLY_FULL = 0.8;

    /** A run that has allocated less of the heap than this cannot be what fills it. */
    private static final double SUSPICIOUS = 1.0 / 16;

    private static final long NANOS_BETWEEN_FORCED_COLLECTIONS = TimeUnit.SECONDS.toNanos(1);

    /** A thread at the last collection, with its count of allocated bytes then and when it began that run. */
    private record Sighting(@Nullable Deadline run, long allocated, long allocatedBeforeRun) {}

    private final Platform platform;
    private final ThreadMXBean threads;
    private final long heapBytes = Runtime.getRuntime().maxMemory();
    private final List<NotificationEmitter> collectors = new ArrayList<>();
    private Map<Thread, Sighting> sightings = Map.of();
    private long forcedAtNanos = System.nanoTime() - NANOS_BETWEEN_FORCED_COLLECTIONS;

    private HeapGuard(Platform platform) {
        this.platform = platform;
        this.threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    }

    /** Watches the heap until the engine closes. */
    public static void watch(Platform platform) {
        HeapGuard guard = platform.service(HeapGuard.class, HeapGuard::new);
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            if (collector instanceof NotificationEmitter emitter) {
                guard.collectors.add(emitter);
                emitter.addNotificationListener(guard, null, null);
            }
        }
    }

    @Override
    public synchronized void handleNotification(Notification notification, @Nullable Object unused) {
        if (!notification.getType().equals(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION)) {
            return;
        }
        Deadline suspect = takeSightings();
        if (suspect != null && isNearlyFull() && staysFull(notification)) {
            suspect.cancel("The script was stopped because memory is nearly used up");
        }
    }

    /** Gives the run that has allocated most, if that is a suspicious amount. */
    @SuppressWarnings("deprecation") // Its successor threadId needs Java 19.
    private @Nullable Deadline takeSightings() {
        Map<Thread, Sighting> now = new HashMap<>();
        Deadline suspect = null;
        long most = (long) (heapBytes * SUSPICIOUS);
        for (ScriptThread thread : platform.threads()) {
            Run running = thread.running();
            Deadline run = running == null ? null : running.deadline();
            long allocated = threads.getThreadAllocatedBytes(thread.getId());
            Sighting last = sightings.getOrDefault(thread, new Sighting(null, 0, 0));
            boolean isSameRun = run != null && last.run() == run;
            long before = isSameRun ? last.allocatedBeforeRun() : last.allocated();
            now.put(thread, new Sighting(run, allocated, before));
            if (isSameRun && allocated - before > most) {
                most = allocated - before;
                suspect = run;
            }
        }
        sightings = now;
        // What a cancelled run holds is about to be freed, so nobody else need pay.
        return suspect == null || suspect.isCancelled() ? null : suspect;
    }

    private boolean isNearlyFull() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() > heapBytes * NEARLY_FULL;
    }

    /** A minor collection leaves the old garbage, so only a major one can tell that the heap is really in use. */
    private boolean staysFull(Notification notification) {
        String action = GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData())
                .getGcAction();
        if (!action.contains("major")) {
            if (System.nanoTime() - forcedAtNanos < NANOS_BETWEEN_FORCED_COLLECTIONS) {
                return false;
            }
            System.gc();
            forcedAtNanos = System.nanoTime();
        }
        return isNearlyFull();
    }

    @Override
    public void close() throws ListenerNotFoundException {
        for (NotificationEmitter collector : collectors) {
            collector.removeNotificationListener(this);
        }
    }
}
