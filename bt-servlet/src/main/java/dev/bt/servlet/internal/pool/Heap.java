package dev.bt.servlet.internal.pool;

import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.management.ListenerNotFoundException;
import javax.management.NotificationEmitter;
import javax.management.NotificationListener;
import javax.management.openmbean.CompositeData;

/** What the JVM tells of its heap and its collectors. */
final class Heap {
    /** The end of a collector's run of that number, and the bytes that were then in use. */
    record Notice(String collector, long number, boolean isMajor, long leftBytes) {}

    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();

    private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .toList();

    /** Only the pools of old objects have thresholds. */
    private final List<MemoryPoolMXBean> oldPools =
            pools.stream().filter(MemoryPoolMXBean::isUsageThresholdSupported).toList();

    /** How often each collector had run when {@link #collect} last ended. */
    private Map<String, Long> countsAtCollect = Map.of();

    private final NotificationListener listener;

    /** @param afterCollection called on a thread of the JVM, between {@link #listen} and {@link #stopListening} */
    Heap(Consumer<Notice> afterCollection) {
        listener = (notification, unused) -> {
            if (notification.getType().equals(GarbageCollectionNotificationInfo.GARBAGE_COLLECTION_NOTIFICATION)) {
                GarbageCollectionNotificationInfo notice =
                        GarbageCollectionNotificationInfo.from((CompositeData) notification.getUserData());
                // The pauses of a concurrent collector free nothing by themselves.
                if (!notice.getGcAction().contains("pause")) {
                    afterCollection.accept(describe(notice));
                }
            }
        };
    }

    private Notice describe(GarbageCollectionNotificationInfo notice) {
        Map<String, MemoryUsage> after = notice.getGcInfo().getMemoryUsageAfterGc();
        long left = pools.stream()
                .map(pool -> after.get(pool.getName()))
                .mapToLong(usage -> usage == null ? 0 : usage.getUsed())
                .sum();
        return new Notice(
                notice.getGcName(),
                notice.getGcInfo().getId(),
                notice.getGcAction().contains("major"),
                left);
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

    /** Whether {@link #collect} has come after that collection, or was that collection. */
    boolean hasCollectedSince(Notice notice) {
        return notice.number() <= countsAtCollect.getOrDefault(notice.collector(), 0L);
    }

    /** The parallel collector may give half of what it counts as young space to survivors, where nothing new fits. */
    long usableBytes() {
        long most = Runtime.getRuntime().maxMemory();
        return oldPools.stream()
                .filter(pool -> pool.getName().equals("PS Old Gen"))
                .mapToLong(pool -> (most + pool.getUsage().getMax()) / 2)
                .findAny()
                .orElse(most);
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
        Map<String, Long> before = counts();
        System.gc();
        Map<String, Long> after = counts();
        if (after.equals(before)) {
            return false;
        }
        countsAtCollect = after;
        return true;
    }

    private Map<String, Long> counts() {
        return collectors.stream()
                .collect(Collectors.toMap(GarbageCollectorMXBean::getName, GarbageCollectorMXBean::getCollectionCount));
    }
}
