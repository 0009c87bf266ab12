package dev.bt.internal.lib.regex;

import dev.bt.spi.value.Budget;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One byte for each character, as far as a pattern can tell characters apart. ASCII stands for itself, and all other
 * characters that are in the same classes of the pattern share one of the remaining bytes. So the libraries match any
 * text with their small tables.
 */
final class Symbols {
    static final int COUNT = 256;

    /** Up to this length, writing a text again is cheaper than remembering it. */
    static final int SHORT_TEXT = 256;

    /** For texts that are ASCII. Any other is written as no bytes at all. */
    static final Symbols ASCII = new Symbols(new int[0], new int[0]);

    private static final int FIRST_SHARED = 0x80;
    private static final int RECENT = 1024;
    private static final byte[] NOT_ASCII = {};

    /** Where each stretch of characters with one symbol starts, in rising order. */
    private final int[] starts;

    private final byte[] symbols;
    private final boolean isExact;

    /** Code points with their symbols in the lowest byte. An entry is one int, so threads need no lock. */
    private final int[] recent = new int[RECENT];

    private Symbols(int[] starts, int[] kinds) {
        this.starts = starts;
        this.symbols = new byte[starts.length];
        Map<Integer, Integer> numbers = new HashMap<>();
        for (int i = 0; i < kinds.length; i++) {
            numbers.putIfAbsent(kinds[i], FIRST_SHARED + numbers.size());
            symbols[i] = (byte) Math.min(COUNT - 1, numbers.getOrDefault(kinds[i], 0));
        }
        this.isExact = FIRST_SHARED + numbers.size() <= COUNT;
    }

    /** The symbols that tell the members of each set from all other characters. */
    static Symbols separating(Collection<CodePointSet> sets) {
        IntStream.Builder edges = IntStream.builder().add(FIRST_SHARED);
        for (CodePointSet set : sets) {
            for (int range = 0; range < set.rangeCount(); range++) {
                edges.add(set.first(range)).add(set.last(range) + 1);
            }
        }
        int[] starts = edges.build()
                .filter(edge -> edge >= FIRST_SHARED)
                .sorted()
                .distinct()
                .toArray();
        int[] kinds = new int[starts.length];
        int kindCount = 1;
        for (CodePointSet set : sets) {
            Map<Integer, Integer> split = new HashMap<>();
            for (int stretch : stretchesOf(set, starts)) {
                split.putIfAbsent(kinds[stretch], kindCount + split.size());
                kinds[stretch] = split.getOrDefault(kinds[stretch], 0);
            }
            kindCount += split.size();
        }
        return new Symbols(starts, kinds);
    }

    private static int[] stretchesOf(CodePointSet set, int[] starts) {
        Budget.poll();
        IntStream.Builder stretches = IntStream.builder();
        for (int range = 0; range < set.rangeCount(); range++) {
            int at = Math.max(0, Arrays.binarySearch(starts, set.first(range)));
            for (; at < starts.length && starts[at] <= set.last(range); at++) {
                stretches.add(at);
            }
        }
        return stretches.build().toArray();
    }

    /** False if the bytes did not suffice, so that the last one stands for characters that the pattern tells apart. */
    boolean isExact() {
        return isExact;
    }

    /** The symbols of the members of one of the pattern's sets. */
    CodePointSet of(CodePointSet set) {
        CodePointSet all = set.intersection(CodePointSet.ASCII);
        if (this == ASCII) {
            return all;
        }
        for (int stretch : stretchesOf(set, starts)) {
            int symbol = Byte.toUnsignedInt(symbols[stretch]);
            all = all.contains(symbol) ? all : all.union(CodePointSet.of(symbol, symbol));
        }
        return all;
    }

    /** The symbol of each code point. */
    byte[] write(String text) {
        return text.length() <= SHORT_TEXT
                ? transcribe(text)
                : Searches.current().formsOf(text).computeIfAbsent(this, key -> transcribe(text));
    }

    private byte[] transcribe(String text) {
        if (this == ASCII) {
            byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
            return utf8.length == text.length() ? utf8 : NOT_ASCII;
        }
        byte[] written = new byte[text.length()];
        int count = 0;
        for (int at = 0; at < written.length; at++) {
            int c = text.charAt(at);
            if (Character.isHighSurrogate((char) c)) {
                c = text.codePointAt(at);
                at += Character.charCount(c) - 1;
            }
            written[count++] = c < FIRST_SHARED ? (byte) c : symbolOf(c);
        }
        return count == written.length ? written : Arrays.copyOf(written, count);
    }

    private byte symbolOf(int codePoint) {
        int entry = recent[codePoint & (RECENT - 1)];
        if (entry >>> Byte.SIZE != codePoint) {
            Budget.poll();
            int found = Arrays.binarySearch(starts, codePoint);
            entry = codePoint << Byte.SIZE | Byte.toUnsignedInt(symbols[found >= 0 ? found : -found - 2]);
            recent[codePoint & (RECENT - 1)] = entry;
        }
        return (byte) entry;
    }
}
