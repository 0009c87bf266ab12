package dev.bt.internal.platform;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.value.BtObject;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Compilations bounded in number and in source size, with their counters. */
final class CompilationCache<K, C extends Compilation> {
    final LongAdder hits = new LongAdder();
    final LongAdder misses = new LongAdder();

    private final int entryLimit;
    private final int sizeLimit;
    private volatile @Nullable Cache<K, C> cache;

    CompilationCache(int entryLimit, int sizeLimit) {
        this.entryLimit = entryLimit;
        this.sizeLimit = sizeLimit;
    }

    ConcurrentMap<K, C> entries() {
        Cache<K, C> started = cache;
        return (started != null ? started : start()).asMap();
    }

    /** Caffeine takes longer to load than a short script takes to run. */
    private synchronized Cache<K, C> start() {
        Cache<K, C> started = cache;
        if (started == null) {
            // With a least weight for each entry, one bound keeps both limits.
            int leastWeight = sizeLimit / entryLimit;
            started = Caffeine.newBuilder()
                    .maximumWeight(sizeLimit)
                    .<K, C>weigher((key, compilation) -> Math.max(leastWeight, compilation.sourceSize()))
                    // The common pool's threads would outlive the webapp.
                    .executor(Runnable::run)
                    .recordStats()
                    .build();
            cache = started;
        }
        return started;
    }

    long evictions() {
        Cache<K, C> started = cache;
        return started == null ? 0 : started.stats().evictionCount();
    }

    void report(String prefix, BtObject section) {
        Cache<K, C> started = cache;
        Collection<C> held = started == null ? List.of() : started.asMap().values();
        section.put(prefix + "entries", (long) held.size())
                .put(prefix + "limit", (long) entryLimit)
                .put(
                        prefix + "bytes",
                        held.stream().mapToLong(Compilation::sourceSize).sum())
                .put(prefix + "bytes_limit", (long) sizeLimit)
                .put(prefix + "hits", hits.sum())
                .put(prefix + "misses", misses.sum());
    }
}
