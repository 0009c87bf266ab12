package dev.bt.internal.value;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.REFERENCE;

import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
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
        if (left instanceof GrowingText text && text.length == text.buffer.length()) {
            return extend(text.buffer, text.codePoints, right);
        }
        String start = Values.text(left);
        long length = (long) start.length() + right.length();
        Limits.checkString(length);
        if (start.length() < SHORTEST) {
            return start.concat(right);
        }
        return extend(new StringBuilder((int) length).append(start), start.codePointCount(0, start.length()), right);
    }

    /** Where to write what follows {@code left}: its own buffer if that is free to grow, and otherwise a new one. */
    @Performs(op = Op.CONTINUE_TEXT, takes = REFERENCE)
    public static StringBuilder bufferAfter(Object left) {
        return left instanceof GrowingText text && text.length == text.buffer.length()
                ? text.buffer
                : new StringBuilder();
    }

    /** The text of {@code left} followed by what has been written to its {@link #bufferAfter}. */
    @SuppressWarnings("ReferenceEquality")
    @Performs(
            op = Op.FINISH_CONTINUED_TEXT,
            takes = {BOXED, BOXED},
            gives = Gives.STRING)
    public static Object joined(Object left, StringBuilder buffer) {
        if (left instanceof GrowingText text && text.buffer == buffer) {
            Limits.checkStringGrowth(text.length, buffer.length() - text.length);
            return new GrowingText(buffer, text.codePoints + buffer.codePointCount(text.length, buffer.length()));
        }
        return concat(left, buffer.toString());
    }

    private static GrowingText extend(StringBuilder buffer, int codePoints, String more) {
        Limits.checkStringGrowth(buffer.length(), more.length());
        return new GrowingText(buffer.append(more), codePoints + more.codePointCount(0, more.length()));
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
