package dev.bt.spi.value;

import org.jspecify.annotations.Nullable;

/** An Object: String keys in insertion order. */
public interface ScriptObject {
    int size();

    /** The key at a position in {@code 0..size-1}. */
    String keyAt(int position);

    /** The value at a position in {@code 0..size-1}. */
    Object valueAt(int position);

    boolean has(String key);

    /** The stored value, or null if there is no such key. */
    @Nullable
    Object get(String key);

    /** The stored value, or {@code empty}. */
    Object getOrEmpty(String key);

    /** The text of an option: {@code otherwise} if the key is missing or holds {@code empty} or {@code null}. */
    String textOr(String key, String otherwise);

    /** Adds the key at the end, or replaces its value in place. */
    ScriptObject put(String key, Object value);

    /** Removes a key and gives its value, or null if it was not there. */
    @Nullable
    Object remove(String key);

    /** Whether the key is one whose value is made on demand, and has been neither read nor written. */
    default boolean isUntouched(String key) {
        return false;
    }
}
