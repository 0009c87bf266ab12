package dev.bt.internal.lib.client;

import dev.bt.internal.value.BtObject;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Connection pools by key, bounded in number and idle time. One that is evicted stays open for its last user. */
public final class Pools<K, V extends AutoCloseable> implements AutoCloseable {
    /** The use of one pool. Each time that it is handed out, it must be closed once. */
    public final class Lease implements AutoCloseable {
        private final V pool;
        private int users;
        private long lastUseNanos;

        private Lease(V pool) {
            this.pool = pool;
        }

        public V pool() {
            return pool;
        }

        @Override
        public void close() {
            synchronized (Pools.this) {
                lastUseNanos = System.nanoTime();
                if (--users > 0 || !unlisted.remove(this)) {
                    return;
                }
            }
            shut(this);
        }
    }

    private final boolean isEnabled;
    private final int limit;
    private final long idleMillis;
    private final long slowMillis;
    private final Map<K, Lease> listed = new LinkedHashMap<>(16, 0.75f, true);

    /** Evicted or private, and still in use. */
    private final Set<Lease> unlisted = new HashSet<>();

    private long hits;
    private long misses;
    private long created;
    private long evicted;
    private long bypassed;
    private long buildFailures;
    private long slowCalls;

    /** A time of 0 turns that limit off. */
    public Pools(boolean isEnabled, int limit, long idleMillis, long slowMillis) {
        this.isEnabled = isEnabled;
        this.limit = limit;
        this.idleMillis = idleMillis;
        this.slowMillis = slowMillis;
    }

    public boolean isEnabled() {
        return isEnabled;
    }

    /** The shared pool of that key. The factory must not wait for the network. */
    public Lease lease(K key, Supplier<V> factory) {
        if (!isEnabled) {
            return bypass(factory);
        }
        List<Lease> unused = new ArrayList<>(0);
        try {
            synchronized (this) {
                evictIdle(unused);
                Lease lease = listed.get(key);
                if (lease == null) {
                    lease = create(factory);
                    listed.put(key, lease);
                } else {
                    hits++;
                }
                lease.users++;
                if (listed.size() > limit) {
                    Iterator<Lease> oldestFirst = listed.values().iterator();
                    evict(oldestFirst.next(), unused);
                    oldestFirst.remove();
                }
                return lease;
            }
        } finally {
            unused.forEach(this::shut);
        }
    }

    /** A pool that nobody shares, and that closes with its lease. */
    public Lease bypass(Supplier<V> factory) {
        Lease lease = new Lease(factory.get());
        synchronized (this) {
            bypassed++;
            lease.users++;
            unlisted.add(lease);
        }
        return lease;
    }

    private Lease create(Supplier<V> factory) {
        misses++;
        try {
            Lease lease = new Lease(factory.get());
            created++;
            return lease;
        } catch (RuntimeException e) {
            buildFailures++;
            throw e;
        }
    }

    private void evictIdle(List<Lease> unused) {
        long now = System.nanoTime();
        for (Iterator<Lease> all = listed.values().iterator(); idleMillis > 0 && all.hasNext(); ) {
            Lease lease = all.next();
            if (lease.users == 0 && now - lease.lastUseNanos >= TimeUnit.MILLISECONDS.toNanos(idleMillis)) {
                evict(lease, unused);
                all.remove();
            }
        }
    }

    private void evict(Lease lease, List<Lease> unused) {
        evicted++;
        (lease.users == 0 ? unused : unlisted).add(lease);
    }

    private void shut(Lease lease) {
        try {
            lease.pool.close();
        } catch (Exception e) {
            ScriptRuntime.log().log(Level.WARNING, "A connection pool could not be closed", e);
        }
    }

    /** Counts and logs a call that has just ended, if it was slow. */
    public void reportIfSlow(Call call, Supplier<String> what) {
        if (slowMillis > 0 && call.elapsedMillis() >= slowMillis) {
            synchronized (this) {
                slowCalls++;
            }
            ScriptRuntime.log().log(
                    Level.WARNING, "Slow call: " + what.get() + " took " + call.elapsedMillis() + " ms");
        }
    }

    public synchronized List<V> shared() {
        return listed.values().stream().map(Lease::pool).toList();
    }

    /** The counters for {@code BT.stats()}, with those of {@code sizes} after the number of pools. */
    public synchronized BtObject stats(BtObject sizes) {
        BtObject stats = new BtObject().put("pool_started", misses > 0).put("entries", (long) listed.size());
        for (int i = 0; i < sizes.size(); i++) {
            stats.put(sizes.keyAt(i), sizes.valueAt(i));
        }
        return stats.put("hits", hits)
                .put("misses", misses)
                .put("created", created)
                .put("evicted", evicted)
                .put("bypassed", bypassed)
                .put("build_failed", buildFailures)
                .put("slow_calls", slowCalls);
    }

    @Override
    public void close() {
        List<Lease> all;
        synchronized (this) {
            all = new ArrayList<>(listed.values());
            all.addAll(unlisted);
            listed.clear();
            unlisted.clear();
        }
        all.forEach(this::shut);
    }
}
