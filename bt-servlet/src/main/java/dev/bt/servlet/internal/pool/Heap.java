package dev.bt.servlet.internal.pool;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.function.Consumer;
import javax.management.ListenerNotFoundException;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** What the JVM tells of its heap and its collectors. */
final class Heap {
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();

    /** Only the pools of old objects have thresholds. */
    private final List<MemoryPoolMXBean> oldPools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();

    private final NotificationListener listener;

    /** @param afterCollection called on a thread of the JVM, between {@link #listen} and {@link #stopListening} */
    Heap(Consumer<Notification> afterCollection) {
        listener = (notification, unused) -> {
            if (notification.getType().equals(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION)) {
                afterCollection.accept(notification);
            }
        };
    }

    void listen() {
        for (GarbageCollectorMXBean collector : collectors) {
            if (collector instanceof NotificationEmitter emitter) {
                emitter.addNotificationListener(listener, null, null);
            }
        }
    }

    void stopListening() throws ListenerNotFoundException {
        for (GarbageCollectorMXBean collector : collectors) {
            if (collector instanceof NotificationEmitter emitter) {
                emitter.removeNotificationListener(listener);
            }
        }
    }

    static boolean isMajor(Notification collection) {
        return GarbageCollectionNotificationInfo.from((CompositeData) collection.getUserData())
                .getGcAction()
                .contains("major");
    }

    static long usedBytes() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory();
    }

    boolean isOldSpaceFullerThan(double share) {
        for (MemoryPoolMXBean pool : oldPools) {
            MemoryUsage usage = pool.getUsage();
            if (usage.getUsed() > usage.getMax() * share) {
                return true;
            }
        }
        return false;
    }

    /** Asks for a full collection, and tells whether there was one. The JVM may have been told to ignore the request. */
    boolean collect() {
        long before = collections();
        System.gc();
        return collections() > before;
    }

    private long collections() {
        return collectors.stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }
}
