package dev.bt.spi.tools;

import java.util.List;
import java.util.Map;

/**
 * A global object that a host gives to each run, such as {@code web}. The function under a key is the built-in named
 * {@code name.key}, a method of {@code methods}, or a global of the key's name that works only in a request.
 *
 * @param imported the keys that a bare {@code use} makes variables of
 * @param requestKeys the keys that hold or give what a visitor has sent
 */
public record GlobalObject(
        String name,
        String doc,
        Class<?> methods,
        List<String> keys,
        List<String> imported,
        Map<String, Sent> requestKeys) {
    /** The form of what a visitor has sent. */
    public enum Sent {
        TEXT,
        /** An object of texts, in which a missing one is {@code empty} and none is {@code null}. */
        FIELDS,
        /** Any nesting of values. */
        DATA
    }
}
