package dev.bt.lib.text;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.Deadline;

/** Strings of one code point. The Latin-1 ones are made once, so walking a text allocates nothing. */
public final class Characters {
    private static final String[] LATIN_1 = new String[256];

    static {
        for (char c = 0; c < LATIN_1.length; c++) {
            LATIN_1[c] = String.valueOf(c);
        }
    }

    private Characters() {}

    static String of(int codePoint) {
        return codePoint < LATIN_1.length ? LATIN_1[codePoint] : Character.toString(codePoint);
    }

    /** Each code point of the text. */
    public static BtArray of(String text) {
        BtArray characters = new BtArray(text.codePointCount(0, text.length()));
        int at = 0;
        while (at < text.length()) {
            Deadline.poll(characters.size());
            int codePoint = text.codePointAt(at);
            characters.push(of(codePoint), 0);
            at += Character.charCount(codePoint);
        }
        return characters;
    }

    /** The text between two UTF-16 offsets. */
    public static String between(CharSequence text, int from, int to) {
        return to - from == 1
                ? of(text.charAt(from))
                : text.subSequence(from, to).toString();
    }
}
