package dev.bt.internal.lib.text;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;

/** Cuts text into strings, without allocating those of one Latin-1 character. */
public final class Characters {
    private Characters() {}

    /** Each code point of the text. */
    public static BtArray of(String text) {
        BtArray characters = new BtArray(text.codePointCount(0, text.length()));
        int at = 0;
        while (at < text.length()) {
            Budget.poll(characters.size());
            int codePoint = text.codePointAt(at);
            characters.push(Values.character(codePoint), 0);
            at += Character.charCount(codePoint);
        }
        return characters;
    }

    /** The text between two UTF-16 offsets. */
    public static String between(CharSequence text, int from, int to) {
        return text instanceof String plain
                ? between(plain, from, to)
                : text.subSequence(from, to).toString();
    }

    public static String between(String text, int from, int to) {
        return to - from == 1 ? Values.character(text.charAt(from)) : text.substring(from, to);
    }
}
