package dev.bt.internal.value;

import dev.bt.spi.value.Limits;
import org.jspecify.annotations.Nullable;

/**
 * A string that is a prefix of a shared buffer. Appending to the longest prefix extends the buffer in place, which
 * makes {@code s += x} in a loop linear.
 */
public final class GrowingText extends Text {
    /** Below this length, copying costs less than a buffer. */
    public static final int SHORTEST = 200;

    private final StringBuilder buffer;
    private final int length;
    private final int codePoints;
    private @Nullable String plain;

    private GrowingText(StringBuilder buffer, int codePoints) {
        this.buffer = buffer;
        this.length = buffer.length();
        this.codePoints = codePoints;
    }

    /** The text of {@code left} followed by {@code right}. */
    public static Object concat(Object left, String right) {
        Object start = left instanceof GrowingText ? left : Values.text(left);
        if (start instanceof String text && text.length() < SHORTEST) {
            Limits.checkString((long) text.length() + right.length());
            return text.concat(right);
        }
        return extensible(start).append(right).grown();
    }

    /** The text of a value, as one that ends where its buffer does. */
    public static GrowingText extensible(Object start) {
        return start instanceof GrowingText text && text.length == text.buffer.length()
                ? text
                : copyOf(Values.text(start));
    }

    private static GrowingText copyOf(String text) {
        Limits.checkString(text.length());
        return new GrowingText(new StringBuilder(text), text.codePointCount(0, text.length()));
    }

    /** Writes behind an {@linkplain #extensible extensible} text, which itself stays as it is. */
    public GrowingText append(String more) {
        Limits.checkStringGrowth(buffer.length(), more.length());
        if (more.length() == 1) {
            buffer.append(more.charAt(0));
        } else {
            buffer.append(more);
        }
        return this;
    }

    /** This text with all that has been {@linkplain #append appended}. */
    public GrowingText grown() {
        return new GrowingText(buffer, codePoints + buffer.codePointCount(length, buffer.length()));
    }

    @Override
    public int codePointCount() {
        return codePoints;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public char charAt(int index) {
        return buffer.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return buffer.substring(start, end);
    }

    @Override
    public String toString() {
        if (plain == null) {
            plain = buffer.substring(0, length);
        }
        return plain;
    }
}
