package dev.bt.internal.lib.regex;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The patterns in recent use, so that {@code regex()} in a loop compiles once. When it is full it starts afresh. */
final class RegexCache {
    private static final int MOST_WEIGHT = 128 << 10;

    /** What an entry weighs beside the characters of its source. */
    private static final int ENTRY_WEIGHT = 128;

    /** By flags and then by source. */
    private static final Map<String, Map<String, Regex>> KNOWN = new ConcurrentHashMap<>();

    private static long weight;

    private RegexCache() {}

    static Regex get(String source, String flags) {
        Map<String, Regex> bySource = KNOWN.get(flags);
        Regex regex = bySource == null ? null : bySource.get(source);
        if (regex == null) {
            regex = new Regex(source, flags);
            remember(source, flags, regex);
        }
        return regex;
    }

    private static synchronized void remember(String source, String flags, Regex regex) {
        if (weight > MOST_WEIGHT) {
            KNOWN.clear();
            weight = 0;
        }
        weight += ENTRY_WEIGHT + source.length() + flags.length();
        KNOWN.computeIfAbsent(flags, first -> new ConcurrentHashMap<>()).put(source, regex);
    }
}
