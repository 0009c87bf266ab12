package dev.bt.lib.regex;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The patterns in recent use, so that {@code regex()} in a loop compiles once. When it is full it starts afresh. */
final class RegexCache {
    private static final int MOST_WEIGHT = 128 << 10;

    /** What an entry weighs beside the characters of its source. */
    private static final int ENTRY_WEIGHT = 128;

    private static final Map<String, Regex> KNOWN = new ConcurrentHashMap<>();
    private static long weight;

    private RegexCache() {}

    static Regex get(String source, String flags) {
        String key = flags.length() + ":" + flags + source;
        Regex regex = KNOWN.get(key);
        if (regex == null) {
            regex = new Regex(source, flags);
            remember(key, regex);
        }
        return regex;
    }

    private static synchronized void remember(String key, Regex regex) {
        if (weight > MOST_WEIGHT) {
            KNOWN.clear();
            weight = 0;
        }
        weight += ENTRY_WEIGHT + key.length();
        KNOWN.put(key, regex);
    }
}
