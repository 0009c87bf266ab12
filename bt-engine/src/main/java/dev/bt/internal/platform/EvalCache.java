package dev.bt.internal.platform;

import dev.bt.internal.exec.Unit;
import dev.bt.internal.value.BtObject;
import java.util.concurrent.atomic.LongAdder;

/** Compiled {@code eval} strings. */
final class EvalCache {
    private static final int ENTRY_LIMIT = 512;
    private static final int SIZE_LIMIT = 8 << 20;
    private static final int LARGEST_KEPT = 256 << 10;
    private static final String PREFIX = "template_fragment_";

    private static final class Fragment extends Compilation {
        private final String source;

        Fragment(String source) {
            this.source = source;
        }

        @Override
        int sourceSize() {
            return source.length();
        }

        @Override
        Unit compile() {
            return Units.ofEval(source);
        }
    }

    private final CompilationCache<String, Fragment> cache = new CompilationCache<>(ENTRY_LIMIT, SIZE_LIMIT);
    private final LongAdder bypassed = new LongAdder();

    Compilation of(String source) {
        if (source.length() > LARGEST_KEPT) {
            bypassed.increment();
            return new Fragment(source);
        }
        Fragment known = cache.entries().get(source);
        if (known == null) {
            Fragment fresh = new Fragment(source);
            known = cache.entries().putIfAbsent(source, fresh);
            if (known == null) {
                cache.misses.increment();
                return fresh;
            }
        }
        cache.hits.increment();
        return known;
    }

    void report(BtObject section) {
        cache.report(PREFIX, section);
        section.put(PREFIX + "evictions", cache.evictions())
                .put(PREFIX + "bypassed", bypassed.sum())
                .put(PREFIX + "max_code_bytes", (long) LARGEST_KEPT);
    }
}
