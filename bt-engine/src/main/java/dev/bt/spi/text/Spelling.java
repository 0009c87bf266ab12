package dev.bt.spi.text;

import java.util.Locale;
import java.util.Map;

/** Finds the name that a misspelt one was meant to be. */
public final class Spelling {
    private static final int LONGEST_NAME = 64;

    /** Names from JavaScript that look nothing like ours. */
    private static final Map<String, String> COUNTERPARTS =
            Map.of("includes", "contains", "length", "len", "size", "len", "foreach", "each", "substring", "slice");

    private Spelling() {}

    /** "; did you mean 'x'?" for the nearest candidate, or nothing if none is near. */
    public static String suggestion(String name, Iterable<String> candidates) {
        return within(name, candidates, Math.max(2, wanted(name).length() / 2));
    }

    /** As {@link #suggestion}, but only for a candidate that is a slip of the fingers away. */
    public static String typoSuggestion(String name, Iterable<String> candidates) {
        return within(name, candidates, 2);
    }

    private static String within(String name, Iterable<String> candidates, int mostEdits) {
        if (name.length() > LONGEST_NAME) {
            return "";
        }
        String wanted = wanted(name);
        String nearest = null;
        int least = mostEdits + 1;
        for (String candidate : candidates) {
            int distance = distance(wanted, simplified(candidate));
            if (distance < least && distance < wanted.length()) {
                nearest = candidate;
                least = distance;
            }
        }
        return nearest == null ? "" : "; did you mean '" + nearest + "'?";
    }

    private static String wanted(String name) {
        return COUNTERPARTS.getOrDefault(simplified(name), simplified(name));
    }

    /** Makes {@code toUpperCase} and {@code to_uppercase} the same. */
    private static String simplified(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
