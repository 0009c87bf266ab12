package dev.bt.internal.exec.strings;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers what was worked out about particular String objects, without keeping them alive. For one thread. */
public final class StringMemo<T> {
    private static final class Entry<T> extends WeakReference<String> {
        final int hash;
        final T value;

        Entry(String text, T value, ReferenceQueue<String> collected) {
            super(text, collected);
            this.hash = System.identityHashCode(text);
            this.value = value;
        }
    }

    private final int capacity;
    private final Map<Integer, Entry<T>> entries = new HashMap<>();
    private final ReferenceQueue<String> collected = new ReferenceQueue<>();
    private @Nullable Entry<T> last;
    private @Nullable Entry<T> beforeLast;

    /** @param capacity the number of strings at which it starts afresh */
    public StringMemo(int capacity) {
        this.capacity = capacity;
    }

    /** As {@link #get}, among only the last two strings, for which nothing is hashed. */
    @SuppressWarnings("ReferenceEquality") // Comparing contents would cost what the memo saves.
    public @Nullable T recent(String text) {
        if (last != null && last.get() == text) {
            return last.value;
        }
        return beforeLast != null && beforeLast.get() == text ? beforeLast.value : null;
    }

    @SuppressWarnings("ReferenceEquality")
    public @Nullable T get(String text) {
        T recent = recent(text);
        if (recent != null) {
            return recent;
        }
        Entry<T> entry = entries.get(System.identityHashCode(text));
        return entry != null && entry.get() == text ? use(entry) : null;
    }

    public T put(String text, T value) {
        for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
            entries.remove(((Entry<?>) gone).hash, gone);
        }
        if (entries.size() >= capacity) {
            entries.clear();
        }
        Entry<T> entry = new Entry<>(text, value, collected);
        entries.put(entry.hash, entry);
        return use(entry);
    }

    private T use(Entry<T> entry) {
        beforeLast = last;
        last = entry;
        return entry.value;
    }
}
