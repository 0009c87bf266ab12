package dev.bt.internal.value;

import com.fasterxml.jackson.core.io.SerializedString;
import java.lang.ref.WeakReference;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The keys of an object or instance, in order. Objects with the same keys share one immutable shape, so a property
 * site that has seen the shape knows the slot. An object used as a dictionary has a shape of its own, which it changes
 * in place.
 *
 * <p>Shapes form a tree whose branches are held weakly and limited in number, so keys from requests cannot fill it.
 */
public final class Shape {
    static final Shape OBJECT = new Shape(new KeyTable(), new BitSet(), true, null);
    private static final Shape INSTANCE = new Shape(new KeyTable(), new BitSet(), true, null);

    private static final int MOST_KEYS = 48;
    private static final int MOST_COMPUTED_KEYS = 12;
    private static final int MOST_BRANCHES = 1024;
    private static final int LONGEST_KEY = 64;
    private static final int MISSES_FOR_A_SHAPE = 16;

    final KeyTable keys;
    private final boolean shared;

    /** Shapes share these, so a change replaces the whole. */
    private BitSet privateSlots;

    /** Whether it is a dictionary's, which copies of that use too until one of them changes its keys. */
    private boolean isLent;

    /** Those keys of a shared shape that JSON takes as they are, once it has been written. */
    volatile @Nullable SerializedString @Nullable [] inJson;

    /** Keeps the path from the root alive, so that the same keys lead here again. */
    @SuppressWarnings("unused")
    private final @Nullable Shape parent;

    private volatile @Nullable Map<Object, WeakReference<Shape>> branches;

    /** The newest public branch. Most shapes have only one, and then need no hashing. Threads may see an older one. */
    private @Nullable Branch newest;

    private int refusals;

    /** Threads race on it, and a lost count only delays a shape. */
    private int misses;

    private record Branch(String key, WeakReference<Shape> shape) {}

    private Shape(KeyTable keys, BitSet privateSlots, boolean shared, @Nullable Shape parent) {
        this.keys = keys;
        this.privateSlots = privateSlots;
        this.shared = shared;
        this.parent = parent;
    }

    /** The shape of objects with these distinct keys. It is worth making when many objects will have it. */
    public static Shape of(List<String> keys) {
        return OBJECT.withAll(keys, new BitSet());
    }

    /** The shape of instances with these distinct members. */
    public static Shape ofMembers(List<String> names, BitSet privateSlots) {
        return INSTANCE.withAll(names, privateSlots);
    }

    private Shape withAll(List<String> names, BitSet hidden) {
        Shape shape = names.size() <= MOST_KEYS ? this : null;
        for (int i = 0; shape != null && i < names.size(); i++) {
            shape = shape.with(names.get(i), hidden.get(i));
        }
        if (shape != null) {
            return shape;
        }
        KeyTable table = new KeyTable();
        for (String name : names) {
            table.add(name);
        }
        return new Shape(table, hidden, true, null);
    }

    /** The shared shape with one more key, or null if the tree has no room for it. */
    public @Nullable Shape with(String key, boolean isPrivate) {
        Shape known = branch(key, isPrivate);
        return known != null ? known : grow(key, isPrivate, MOST_BRANCHES);
    }

    /**
     * As {@link #with}, for a key that was computed. Most such objects are either small records that recur or
     * dictionaries that never do, so a new shape is made only now and then: the first kind soon has all that it needs.
     */
    @Nullable
    Shape withComputed(String key) {
        if (!shared || size() >= MOST_COMPUTED_KEYS) {
            return null;
        }
        Shape known = branch(key, false);
        return known != null || ++misses % MISSES_FOR_A_SHAPE != 0 ? known : grow(key, false, MOST_BRANCHES / 2);
    }

    /** The shape with one more key if that is the key which came next last time, and otherwise null. It hashes nothing. */
    @Nullable
    Shape likelyWith(String key) {
        Branch likely = newest;
        return likely != null && likely.key.equals(key) ? likely.shape.get() : null;
    }

    private @Nullable Shape branch(String key, boolean isPrivate) {
        Map<Object, WeakReference<Shape>> known = branches;
        WeakReference<Shape> branch = known == null ? null : known.get(branchName(key, isPrivate));
        return branch == null ? null : branch.get();
    }

    private static Object branchName(String key, boolean isPrivate) {
        return isPrivate ? List.of(key) : key;
    }

    private synchronized @Nullable Shape grow(String key, boolean isPrivate, int mostBranches) {
        Shape child = branch(key, isPrivate);
        if (child != null || !shared || size() >= MOST_KEYS || key.length() > LONGEST_KEY) {
            return child;
        }
        Map<Object, WeakReference<Shape>> known = branches == null ? new ConcurrentHashMap<>(2) : branches;
        // Sweeping at every refusal would make a flood of new keys quadratic.
        if (known.size() >= mostBranches && refusals++ % 64 == 0) {
            known.values().removeIf(old -> old.refersTo(null));
        }
        if (known.size() >= mostBranches) {
            return null;
        }
        child = new Shape(new KeyTable(keys, 1), privateSlots, true, this);
        child.add(key, isPrivate);
        WeakReference<Shape> branch = new WeakReference<>(child);
        known.put(branchName(key, isPrivate), branch);
        if (!isPrivate) {
            newest = new Branch(key, branch);
        }
        branches = known;
        return child;
    }

    /** Adds a key to a shape that is being made, or that {@link #owned} gave. */
    void add(String key, boolean isPrivate) {
        int slot = keys.add(key);
        if (isPrivate) {
            privateSlots = (BitSet) privateSlots.clone();
            privateSlots.set(slot);
        }
    }

    /** This shape, for one more object. It must have no gaps. */
    Shape lend() {
        if (!shared) {
            isLent = true;
        }
        return this;
    }

    /** A shape with the same keys that one object may change: this one, if no other object can have it. */
    Shape owned() {
        return shared || isLent
                ? new Shape(new KeyTable(keys, Math.min(size(), MOST_KEYS) + 4), privateSlots, false, null)
                : this;
    }

    /** Whether this shape never changes, so that a site may remember it. */
    public boolean isShared() {
        return shared;
    }

    public int size() {
        return keys.size();
    }

    /** The slot of a key, or -1. */
    public int slotOf(String key) {
        return keys.find(key);
    }

    public boolean isPrivate(int slot) {
        return privateSlots.get(slot);
    }
}
