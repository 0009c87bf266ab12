package dev.bt.internal.exec.strings;

import dev.bt.internal.exec.ScriptThread;
import dev.bt.internal.value.GrowingText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Converts between the code point positions that scripts count and Java's UTF-16 offsets. A long string is indexed
 * once, so that a loop over it takes constant time for each step.
 */
public final class CodePoints {
    /** Up to this many characters, walking costs less than finding the index. */
    private static final int SHORT = 64;

    /** Up to this many, counting costs less than indexing a string that may never be asked about again. */
    private static final int MEDIUM = 1024;

    private static final int STRIDE = 16;
    private static final int MOST_STRINGS = 8192;

    /** Only script threads come here, and they end with their engine. */
    private static final ThreadLocal<StringMemo<CodePoints>> INDEXES = new ThreadLocal<>() {
        @Override
        protected StringMemo<CodePoints> initialValue() {
            return new StringMemo<>(MOST_STRINGS);
        }
    };

    private final int count;

    /** The offset of every {@link #STRIDE}th code point, once it is needed. */
    private int @Nullable [] offsets;

    private CodePoints(int count) {
        this.count = count;
    }

    public static int count(CharSequence text) {
        if (text instanceof GrowingText growing) {
            return growing.codePointCount();
        }
        String plain = text instanceof String string ? string : text.toString();
        return plain.length() <= SHORT ? plain.codePointCount(0, plain.length()) : countLong(plain);
    }

    private static int countLong(String text) {
        if (ScriptThread.isSimple(text)) {
            return text.length();
        }
        CodePoints known = INDEXES.get().recent(text);
        int count = known != null
                ? known.count
                : text.length() <= MEDIUM ? text.codePointCount(0, text.length()) : indexOf(text).count;
        if (count == text.length()) {
            ScriptThread.noteSimple(text);
        } else if (known == null) {
            return indexOf(text).count;
        }
        return count;
    }

    /** The offset of a position in {@code 0..count}, where {@code count} is the text's {@link #count}. */
    public static int offset(CharSequence text, int count, int position) {
        return count == text.length() ? position : offsetAmongPairs(text, count, position);
    }

    private static int offsetAmongPairs(CharSequence text, int count, int position) {
        if (position <= SHORT) {
            return Character.offsetByCodePoints(text, 0, position);
        }
        if (count - position <= SHORT) {
            return Character.offsetByCodePoints(text, text.length(), position - count);
        }
        String plain = text.toString();
        return plain.offsetByCodePoints(indexOf(plain).offsets(plain)[position / STRIDE], position % STRIDE);
    }

    /** The code point at a position, or -1 past the end. A negative position means 0. */
    public static int at(CharSequence text, long index) {
        if (text instanceof String plain && index >= 0 && index < plain.length() && ScriptThread.isSimple(plain)) {
            return plain.charAt((int) index);
        }
        int count = count(text);
        long position = Math.max(0, index);
        if (position >= count) {
            return -1;
        }
        int offset = offset(text, count, (int) position);
        return text instanceof String plain ? plain.codePointAt(offset) : Character.codePointAt(text, offset);
    }

    /** The position of an offset; -1 stays -1. */
    public static int position(String text, int offset) {
        if (offset <= SHORT) {
            return offset < 0 ? -1 : text.codePointCount(0, offset);
        }
        if (countLong(text) == text.length()) {
            return offset;
        }
        int[] offsets = indexOf(text).offsets(text);
        int found = Arrays.binarySearch(offsets, offset);
        int before = found >= 0 ? found : -found - 2;
        return before * STRIDE + text.codePointCount(offsets[before], offset);
    }

    /** Orders by code point, which unlike UTF-16 order puts the supplementary planes last. */
    public static int compare(String a, String b) {
        int shared = Math.min(a.length(), b.length());
        for (int i = 0; i < shared; i++) {
            if (a.charAt(i) != b.charAt(i)) {
                return Integer.compare(a.codePointAt(i), b.codePointAt(i));
            }
        }
        return Integer.compare(a.length(), b.length());
    }

    private static CodePoints indexOf(String text) {
        StringMemo<CodePoints> memo = INDEXES.get();
        CodePoints index = memo.get(text);
        return index != null ? index : memo.put(text, new CodePoints(text.codePointCount(0, text.length())));
    }

    private int[] offsets(String text) {
        if (offsets == null) {
            int[] found = new int[count / STRIDE + 1];
            for (int i = 1; i < found.length; i++) {
                found[i] = text.offsetByCodePoints(found[i - 1], STRIDE);
            }
            offsets = found;
        }
        return offsets;
    }
}
