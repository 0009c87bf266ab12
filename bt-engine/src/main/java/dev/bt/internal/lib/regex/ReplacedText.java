package dev.bt.internal.lib.regex;

import dev.bt.spi.value.Limits;
import java.util.Arrays;

/** The result of replacing, as it grows. A StringBuilder would copy each part of a String one character at a time. */
final class ReplacedText {
    private char[] chars;
    private int length;

    ReplacedText(int expectedLength) {
        chars = new char[expectedLength];
    }

    void append(String text) {
        append(text, 0, text.length());
    }

    void append(String text, int from, int to) {
        int count = to - from;
        if (count > chars.length - length) {
            grow((long) length + count);
        }
        if (count == 1) {
            chars[length] = text.charAt(from);
        } else {
            text.getChars(from, to, chars, length);
        }
        length += count;
    }

    private void grow(long needed) {
        Limits.checkString(needed);
        chars = Arrays.copyOf(chars, (int) (needed + needed / 2));
    }

    @Override
    public String toString() {
        Limits.checkString(length);
        return new String(chars, 0, length);
    }
}
