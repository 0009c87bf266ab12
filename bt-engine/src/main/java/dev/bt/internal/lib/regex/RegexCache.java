package dev.bt.internal.lib.regex;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

/** The patterns in recent use, so that {@code regex()} in a loop parses and compiles once. */
final class RegexCache {
    static final long MOST_BYTES = 32 << 20;

    /** Caffeine takes longer to load than a short script takes to run, so the first patterns go without it. */
    private static final long UNCACHED_BYTES = 4 << 20;

    /** Threads that race only start the cache a little later. */
    private static long madeBytes;

    private RegexCache() {}

    static Regex get(String source, String flags) {
        if (madeBytes < UNCACHED_BYTES) {
            Regex regex = new Regex(source, flags);
            madeBytes += regex.estimatedBytes();
            return regex;
        }
        // Parsing inside the cache would make other runs wait, where their deadlines cannot reach them.
        PatternKey key = new PatternKey(source, flags);
        Regex regex = StartedCache.KNOWN.getIfPresent(key);
        if (regex == null) {
            regex = new Regex(source, flags);
            StartedCache.KNOWN.put(key, regex);
        }
        return regex;
    }

    private record PatternKey(String source, String flags) {}

    private static final class StartedCache {
        static final Cache<PatternKey, Regex> KNOWN = Caffeine.newBuilder()
                .maximumWeight(MOST_BYTES)
                .<PatternKey, Regex>weigher((key, regex) -> (int) Math.min(Integer.MAX_VALUE, regex.estimatedBytes()))
                // The common pool's threads would outlive the webapp.
                .executor(Runnable::run)
                .build();
    }
}
