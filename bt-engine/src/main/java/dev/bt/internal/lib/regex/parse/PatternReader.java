package dev.bt.internal.lib.regex.parse;

import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Budget;

/** A position in a pattern's source, and the flags that hold there. */
final class PatternReader {
    static final int END = -1;

    /** The letters of the inline flags. Each has the bit of its position here. */
    private static final String FLAGS = "imsxURu";

    private static final int DEEPEST = 250;
    private static final int SHOWN = 200;

    final String source;
    int at;
    int flags = bit('u');
    private int depth;

    PatternReader(String source) {
        this.source = source;
    }

    /** The bit of a flag, or 0 for any other character. */
    static int bit(int flag) {
        int index = FLAGS.indexOf(flag);
        return index < 0 ? 0 : 1 << index;
    }

    boolean has(char flag) {
        return (flags & bit(flag)) != 0;
    }

    int peek() {
        return at < source.length() ? source.codePointAt(at) : END;
    }

    int next() {
        int c = peek();
        if (c == END) {
            throw error("it ends too early");
        }
        at += Character.charCount(c);
        Budget.poll(at);
        return c;
    }

    boolean sees(String text) {
        return source.startsWith(text, at);
    }

    boolean take(String text) {
        boolean found = sees(text);
        at += found ? text.length() : 0;
        return found;
    }

    /** The text before the next {@code closer}, which is passed too. */
    String until(char closer) {
        int end = source.indexOf(closer, at);
        if (end < 0) {
            throw error("a '" + closer + "' is missing");
        }
        String text = source.substring(at, end);
        at = end + 1;
        return text;
    }

    /** Passes white space and comments, if the flag {@code x} is on. */
    void skipIgnored() {
        while (has('x') && peek() != END) {
            if (peek() == '#') {
                int lineEnd = source.indexOf('\n', at);
                at = lineEnd < 0 ? source.length() : lineEnd;
            } else if (NumberSyntax.isWhiteSpace(source.charAt(at))) {
                at++;
            } else {
                return;
            }
        }
    }

    void descend() {
        if (++depth > DEEPEST) {
            throw error("it nests more than " + DEEPEST + " deep");
        }
    }

    void ascend() {
        depth--;
    }

    Thrown error(String reason) {

        return Thrown.outside("regex", "invalid regex /" + LogText.clipped(source, SHOWN) + "/: " + reason, null);
    }
}
