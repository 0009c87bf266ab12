package dev.bt.internal.lib.cache;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.cluster.OtherNodes;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;

/** {@code cache} and {@code cache.delete}. */
public final class CacheFunctions {
    private CacheFunctions() {}

    @Builtin(
            name = "cache",
            added = true,
            constructor = true,
            inRequest = InRequest.LIMITED,
            doc = """
            A copy of the value that is kept under `key`. If there is none, it calls `f`, once however many scripts \
            ask at the same time, and keeps the result for `ttl_ms` milliseconds. A failure is not kept.""",
            example = "cache('n', 60000, () -> 1)\nprint cache('n', 60000, () -> 2)",
            prints = "1")
    public static Object cache(Run run, Object key, long ttl_ms, Fn f) {
        if (ttl_ms < 0) {
            throw new Fault("cache() needs a time of 0 milliseconds or more, found " + ttl_ms);
        }
        return ValueCache.of(run.platform()).get(keyOf(key), ttl_ms, f, run);
    }

    @Builtin(
            name = "cache.delete",
            added = true,
            doc = """
            Forgets the value under `key`, on every node. One that is being computed at that moment is not kept either.""",
            example = "cache('n', 60000, () -> 1)\ncache.delete('n')\nprint cache('n', 60000, () -> 2)",
            prints = "2")
    public static void delete(Run run, Object key) {
        String name = keyOf(key);
        ValueCache.of(run.platform()).forgotten(name);
        OtherNodes.of(run.platform()).forget(name);
    }

    /** Other values have texts that do not tell them apart, so one visitor could get another's value. */
    private static String keyOf(Object key) {
        if (Values.isString(key) || key instanceof Long || key instanceof BtArray || key instanceof BtObject) {
            return Values.text(key);
        }
        throw new Fault("a cache key must be a String, Int, Array or Object, found " + Values.typeName(key));
    }
}
