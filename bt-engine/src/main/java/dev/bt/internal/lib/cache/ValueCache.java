package dev.bt.internal.lib.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.cluster.OtherNodes;
import dev.bt.internal.lib.concurrent.copy.Copier;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiter;
import dev.bt.internal.lib.concurrent.loop.ScriptWaiters;
import dev.bt.spi.value.Fault;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * One engine's kept values. Caffeine's own loading would block the other askers beyond their deadlines, so values that are
 * being computed are tracked here.
 */
public final class ValueCache implements OtherNodes.Listener {
    private static final int BYTES_PER_ENTRY = 128;
    private static final int HEAP_SHARE = 8;

    private record Kept(Object value, Duration life, long bytes) {}

    /** A call of a script's function that is under way. Its result is null if the call did not give one. */
    private static final class Computation {
        final Run run;
        final Thread thread = Thread.currentThread();
        final Set<ScriptWaiter> waiters = ConcurrentHashMap.newKeySet();
        volatile @Nullable Object result;
        volatile boolean hasEnded;

        Computation(Run run) {
            this.run = run;
        }
    }

    /** What each waiting thread waits for, and each run that is held up as a whole. It is its own lock. */
    private final Map<Object, Computation> awaited = new HashMap<>();

    private final Cache<String, Kept> kept;
    private final ConcurrentMap<String, Computation> computations = new ConcurrentHashMap<>();

    private ValueCache(Platform platform) {
        long limit = platform.settings().number(CacheModule.CACHE_LIMIT);
        if (!platform.settings().isSet(CacheModule.CACHE_LIMIT)) {
            limit = Math.min(limit, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
        }
        kept = Caffeine.newBuilder()
                .maximumWeight(limit)
                .<String, Kept>weigher((key, entry) -> (int) Math.min(entry.bytes(), Integer.MAX_VALUE))
                .expireAfter(Expiry.<String, Kept>writing((key, entry) -> entry.life()))
                // The common pool's threads would outlive the webapp.
                .executor(Runnable::run)
                .build();
        OtherNodes.of(platform).listen(this);
    }

    public static ValueCache of(Platform platform) {
        return platform.service(ValueCache.class, ValueCache::new);
    }

    @Override
    public void missedAll() {
        computations.clear();
        kept.invalidateAll();
    }

    /** Forgets a key in this engine, from any thread. */
    @Override
    public void forgotten(String key) {
        computations.compute(key, (same, outdated) -> {
            kept.invalidate(key);
            return null;
        });
    }

    Object get(String key, long lifeMillis, Fn function, Run run) {
        OtherNodes.of(run.platform()).awaitStart(run.deadline());
        Object value = keptValue(key);
        while (value == null) {
            Computation ours = new Computation(run);
            Computation other = computations.putIfAbsent(key, ours);
            // If the other call fails, one of those who waited makes the next.
            value = other == null ? compute(key, lifeMillis, function, ours) : await(other, function, run);
        }
        return Copier.again(value);
    }

    private @Nullable Object keptValue(String key) {
        Kept entry = kept.getIfPresent(key);
        return entry == null ? null : entry.value();
    }

    private Object compute(String key, long lifeMillis, Fn function, Computation ours) {
        try {
            // Another call may have ended since the first look.
            Object value = keptValue(key);
            if (value == null) {
                value = copiedResult(function, ours.run);
                long bytes = BYTES_PER_ENTRY + Footprint.of(key) + Footprint.of(value);
                keep(key, new Kept(value, Duration.ofMillis(lifeMillis), bytes), ours);
            }
            ours.result = value;
            return value;
        } finally {
            computations.remove(key, ours);
            ours.hasEnded = true;
            ours.waiters.forEach(ScriptWaiter::run);
        }
    }

    private static Object copiedResult(Fn function, Run run) {
        return Copier.copy(function.call(run), "the value for cache()");
    }

    /** If the key was forgotten meanwhile, the value may have been made from the old data. */
    private void keep(String key, Kept entry, Computation ours) {
        computations.computeIfPresent(key, (same, current) -> {
            if (current.equals(ours)) {
                kept.put(key, entry);
            }
            return current;
        });
    }

    private @Nullable Object await(Computation other, Fn function, Run run) {
        if (other.thread.equals(Thread.currentThread())) {
            throw new Fault(
                    "the function of cache() asks for its own key, directly or through the function of another key");
        }
        // Unless this is a coroutine that gives way, the run's other coroutines cannot go on either.
        Object heldUp = Scheduler.givesWay(run) ? Thread.currentThread() : run;
        if (!beginWait(heldUp, other)) {
            // If the keys do need each other, this call comes to our own key, and so to the fault above.
            return copiedResult(function, run);
        }
        ScriptWaiter waiter = ScriptWaiters.create(run);
        other.waiters.add(waiter);
        try {
            while (!other.hasEnded) {
                waiter.await();
            }
        } finally {
            other.waiters.remove(waiter);
            synchronized (awaited) {
                awaited.remove(heldUp);
            }
        }
        return other.result;
    }

    /** False if the wait would never end. */
    private boolean beginWait(Object heldUp, Computation other) {
        synchronized (awaited) {
            if (needs(other, heldUp)) {
                return false;
            }
            awaited.put(heldUp, other);
            return true;
        }
    }

    /** Whether the computation cannot end while that thread or run is held up. The waits so far form no circle. */
    private boolean needs(@Nullable Computation computation, Object heldUp) {
        return computation != null
                && !computation.hasEnded
                && (computation.thread.equals(heldUp)
                        || computation.run.equals(heldUp)
                        || needs(awaited.get(computation.thread), heldUp)
                        || needs(awaited.get(computation.run), heldUp));
    }
}
