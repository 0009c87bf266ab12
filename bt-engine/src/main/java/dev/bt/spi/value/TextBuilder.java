package dev.bt.spi.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a String within the running script's limits. Text goes through one small buffer, which a script thread uses
 * again and again, so a short result is the only allocation. A long one is kept in pieces and copied once, at its final
 * size.
 */
public final class TextBuilder {
    private static final int FIRST_CAPACITY = 64;
    private static final int FULL_CAPACITY = 4096;

    /** Up to this many characters, a loop is quicker than setting up a bulk copy. */
    private static final int FEW = 3;

    private static final int LONGEST_ESCAPE = 6;
    private static final int ESCAPED_AT_ONCE = 128;

    private char[] chars = new char[FIRST_CAPACITY];
    private int length;
    private boolean isOpen;
    private @Nullable List<String> pieces;
    private int lengthOfPieces;

    private TextBuilder() {}

    /** An empty builder, which must not be used after {@link #finish}. It may be abandoned. */
    public static TextBuilder open() {
        TextBuilder builder = Thread.currentThread() instanceof BudgetedThread thread ? thread.builder : null;
        if (builder == null || builder.isOpen) {
            builder = new TextBuilder();
            keep(builder);
        }
        builder.isOpen = true;
        return builder;
    }

    private static void keep(@Nullable TextBuilder builder) {
        if (Thread.currentThread() instanceof BudgetedThread thread) {
            thread.builder = builder;
        }
    }

    public TextBuilder append(char c) {
        if (length == chars.length) {
            makeRoom(1);
        }
        chars[length++] = c;
        return this;
    }

    public TextBuilder repeat(char c, int count) {
        for (int left = count; left > 0; ) {
            if (length == chars.length) {
                makeRoom(1);
            }
            int more = Math.min(left, chars.length - length);
            Arrays.fill(chars, length, length + more, c);
            length += more;
            left -= more;
        }
        return this;
    }

    public TextBuilder append(String text) {
        return append(text, 0, text.length());
    }

    public TextBuilder append(String text, int from, int to) {
        int count = to - from;
        if (count > chars.length - length) {
            if (count > FULL_CAPACITY) {
                flush();
                addPiece(text.substring(from, to));
                return this;
            }
            makeRoom(count);
        }
        if (count <= FEW) {
            for (int i = 0; i < count; i++) {
                chars[length + i] = text.charAt(from + i);
            }
        } else {
            text.getChars(from, to, chars, length);
        }
        length += count;
        return this;
    }

    public TextBuilder append(char[] source, int from, int count) {
        if (count > chars.length - length) {
            if (count > FULL_CAPACITY / 2) {
                flush();
                addPiece(new String(source, from, count));
                return this;
            }
            makeRoom(count);
        }
        System.arraycopy(source, from, chars, length, count);
        length += count;
        return this;
    }

    /** Appends the decimal digits of a number. */
    public TextBuilder append(long number) {
        if (number < 0 || number > Integer.MAX_VALUE) {
            return append(Long.toString(number));
        }
        int digits = 1;
        for (long power = 10; power <= number; power *= 10) {
            digits++;
        }
        return append(number, digits);
    }

    /** Appends a number in {@code 0..Integer.MAX_VALUE} as exactly so many digits, with zeros in front. */
    public TextBuilder append(long number, int digits) {
        if (digits > chars.length - length) {
            makeRoom(digits);
        }
        int end = length + digits;
        int rest = (int) number;
        for (int at = end - 1; at >= length; at--) {
            chars[at] = (char) ('0' + rest % 10);
            rest /= 10;
        }
        length = end;
        return this;
    }

    /**
     * Appends a text from an offset on, with each character that has an entry in the table replaced by it. An entry has at
     * most {@link #LONGEST_ESCAPE} characters.
     */
    public TextBuilder appendEscaped(String text, int from, char[] @Nullable [] escapes) {
        for (int at = from; at < text.length(); ) {
            int stop = Math.min(text.length(), at + ESCAPED_AT_ONCE);
            makeRoom((stop - at) * LONGEST_ESCAPE);
            char[] out = chars;
            int end = length;
            for (; at < stop; at++) {
                char c = text.charAt(at);
                char[] escape = c < escapes.length ? escapes[c] : null;
                if (escape == null) {
                    out[end++] = c;
                } else {
                    // A constant bound lets HotSpot unroll the loop whole.
                    for (int i = 0; i < LONGEST_ESCAPE && i < escape.length; i++) {
                        out[end++] = escape[i];
                    }
                }
            }
            length = end;
        }
        return this;
    }

    /**
     * Appends the table's entry for each character from an offset on, up to one that has none or has 0.
     *
     * @return the offset of that character, or the length of the text
     */
    public int appendMapped(String text, int from, char[] table) {
        int at = from;
        while (at < text.length()) {
            if (length == chars.length) {
                makeRoom(1);
            }
            char[] out = chars;
            int shift = length - at;
            int stop = Math.min(text.length(), out.length - shift);
            for (; at < stop; at++) {
                char c = text.charAt(at);
                if (c >= table.length || table[c] == 0) {
                    break;
                }
                out[at + shift] = table[c];
            }
            length = at + shift;
            if (at < stop) {
                break;
            }
        }
        return at;
    }

    /** Gives the text, and frees the builder for the thread's next use. */
    public String finish() {
        String text = pieces == null ? new String(chars, 0, length) : joinPieces(pieces);
        length = 0;
        isOpen = false;
        return text;
    }

    private String joinPieces(List<String> all) {
        flush();
        Limits.checkString(lengthOfPieces);
        pieces = null;
        lengthOfPieces = 0;
        keep(this);
        return String.join("", all);
    }

    private void makeRoom(int count) {
        if (length + count > FULL_CAPACITY) {
            flush();
        }
        if (length + count > chars.length) {
            chars = Arrays.copyOf(chars, Math.min(FULL_CAPACITY, 2 * (length + count)));
        }
    }

    private void flush() {
        addPiece(new String(chars, 0, length));
        length = 0;
    }

    private void addPiece(String piece) {
        if (pieces == null) {
            // After a fault the pieces must not stay with the thread.
            keep(null);
            pieces = new ArrayList<>();
        }
        Limits.checkStringGrowth(lengthOfPieces, piece.length());
        lengthOfPieces += piece.length();
        pieces.add(piece);
    }
}
