package dev.bt.servlet.internal.pool;

import dev.bt.spi.Deadline;
import dev.bt.spi.Headroom;
import dev.bt.spi.ScriptRuntime;
import java.util.List;
import javax.management.ListenerNotFoundException;

/**
 * Keeps scripts from taking the last of the heap. After each collection it cancels the runs that fill it. That can come
 * too late, since busy scripts leave the notifying thread little time, and a queue belongs to no run. So scripts also
 * ask for {@link Headroom} themselves.
 */
public final class HeapGuard implements Headroom, AutoCloseable {
    private static final double NEARLY_FULL = 0.8;
    private static final double REFUSING = 0.85;
    private static final double FULL = 0.88;
    private static final double BRIMMING = 0.93;

    /** The pool starts only as many requests as are likely to fit into this share of the heap. */
    private static final double PLANNED = 0.75;

    private static final double ASSURED = 0.25;

    /** What a request of a page that is not yet busy is taken to hold at least. */
    private static final long SMALL_BYTES = 256 << 10;

    /** What each computing script may still take before it next asks. */
    private static final long UNANNOUNCED_BYTES = 512 << 10;

    /** Reading the heap's size takes a lock of the JVM. */
    private static final long LOOK_NANOS = 200_000;

    /** Runs that hold less of the heap than this cannot be what fills it. */
    private static final double SUSPICIOUS = 1.0 / 16;

    /** After a collection that we asked for, the program gets this many times as long before the next. */
    private static final int RESPITE = 4;

    private final ScriptRuntime platform;
    private final ScriptPool pool;
    private final Blame blame = new Blame();
    private final Heap heap = new Heap(this::afterCollection);
    private final long heapBytes = heap.usableBytes();

    private volatile long roomSeenNanos = System.nanoTime();
    private long respiteEndNanos = System.nanoTime();
    private long liveBytes;

    /** What the last collection left at which no request was waiting. */
    private long bytesAtRest;

    private HeapGuard(ScriptRuntime platform, ScriptPool pool) {
        this.platform = platform;
        this.pool = pool;
    }

    /** Watches the heap until the engine closes. */
    public static void watch(ScriptRuntime platform, ScriptPool pool) {
        HeapGuard guard = new HeapGuard(platform, pool);
        platform.provide(Headroom.class, guard);
        guard.heap.listen();
    }

    private synchronized void afterCollection(Heap.Notice collection) {
        if (heap.hasCollectedSince(collection)) {
            return;
        }
        limitPool(collection.leftBytes());
        // The notice may come late, when a script that only makes garbage has filled the heap again.
        blame.update(platform, collection.leftBytes());
        if (collection.leftBytes() > heapBytes * NEARLY_FULL && !suspects().isEmpty()) {
            // A minor collection leaves the old garbage, so only a major one can tell that the heap is really in use.
            if (collection.isMajor()) {
                judge(collection.leftBytes());
            } else if (collect()) {
                judge(Heap.usedBytes());
            }
        }
    }

    /**
     * A thousand requests that wait can fill the heap between them, though none holds much. A minor collection also
     * leaves old garbage, so requests whose whole allocation fits their assured share are never held back.
     */
    private void limitPool(long leftBytes) {
        List<Job> jobs = pool.started();
        int started = jobs.size();
        bytesAtRest = started <= pool.bounds.workers() ? leftBytes : Math.min(bytesAtRest, leftBytes);
        if (started == 0 || !pool.bounds.lendsPlaces()) {
            pool.handOn(pool.places.fitHeap(Integer.MAX_VALUE, 0));
            return;
        }
        double allocatedEach = 1 + jobs.stream().mapToLong(Job::allocatedBytes).sum() / (double) started;
        double heldEach = Math.min(allocatedEach, 1 + (leftBytes - bytesAtRest) / (double) started);
        double most =
                Math.max(heapBytes * ASSURED / allocatedEach, started + (heapBytes * PLANNED - leftBytes) / heldEach);
        pool.handOn(pool.places.fitHeap((int) most, (int) (heapBytes * SUSPICIOUS / Math.max(heldEach, SMALL_BYTES))));
    }

    @Override
    public boolean isLeft() {
        long now = System.nanoTime();
        if (now - roomSeenNanos < LOOK_NANOS) {
            return true;
        }
        if (Heap.usedBytes() < heapBytes * FULL || !heap.isOldSpaceFullerThan(NEARLY_FULL)) {
            roomSeenNanos = now;
            return true;
        }
        synchronized (this) {
            long used = Heap.usedBytes();
            int computing = platform.threads().size() - pool.threadsAtRest();
            if (used + computing * UNANNOUNCED_BYTES > heapBytes * BRIMMING && liveBytes < heapBytes * REFUSING) {
                // The JVM is about to collect anyway.
                respiteEndNanos = now;
            }
            if (used >= heapBytes * FULL && collect()) {
                judge(Heap.usedBytes());
            }
            return Math.min(liveBytes, Heap.usedBytes()) < heapBytes * REFUSING;
        }
    }

    /** Asks for a full collection unless one was too recent, and tells whether there was one. */
    private boolean collect() {
        long start = System.nanoTime();
        if (start - respiteEndNanos < 0) {
            return false;
        }
        boolean hasCollected = heap.collect();
        long end = System.nanoTime();
        respiteEndNanos = end + RESPITE * (end - start);
        return hasCollected;
    }

    /** Follows a full collection. */
    private void judge(long leftBytes) {
        liveBytes = leftBytes;
        limitPool(liveBytes);
        blame.update(platform, liveBytes);
        if (liveBytes > heapBytes * NEARLY_FULL) {
            suspects().forEach(run -> run.cancel(Headroom.USED_UP));
        }
    }

    private List<Deadline> suspects() {
        return blame.suspects(heapBytes * SUSPICIOUS);
    }

    @Override
    public void close() throws ListenerNotFoundException {
        heap.stopListening();
    }
}
