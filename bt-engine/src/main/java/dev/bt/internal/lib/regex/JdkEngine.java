package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Node.Chars;
import dev.bt.internal.lib.regex.Node.Choice;
import dev.bt.internal.lib.regex.Node.Repeat;
import dev.bt.spi.Deadline;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches with the JDK, which repeats a class several times faster than Joni and needs no memory for it. */
final class JdkEngine implements Engine {
    private static final int LONGEST_SOURCE = 1000;
    private static final int MOST_PATHS = 1 << 16;

    private final Pattern pattern;

    JdkEngine(Node root, Symbols symbols) {
        this.pattern = Pattern.compile(PatternText.of(root, symbols::of));
    }

    /**
     * The JDK recurses for each part of a pattern and each round of a repeated group, and can try all combinations of
     * choices without reading the text.
     */
    static boolean isSafeFor(String source, Node root) {
        return source.length() <= LONGEST_SOURCE && paths(root) <= MOST_PATHS;
    }

    /** The ways through a node that need not read the text. A repeated group counts as too many. */
    private static double paths(Node node) {
        double count = node instanceof Choice ? 0 : 1;
        for (Node part : node.parts()) {
            count = node instanceof Choice ? count + paths(part) : count * paths(part);
        }
        if (node instanceof Repeat repeat) {
            boolean repeatsGroup = repeat.most() > 1 && !(repeat.body() instanceof Chars);
            return repeatsGroup ? Double.POSITIVE_INFINITY : repeat.least() == repeat.most() ? count : count + 1;
        }
        return count;
    }

    @Override
    public Attempts on(String text, byte[] symbols) {
        // Making a matcher costs more than a short match. One that is kept must not hold on to a long text.
        Reader reader = symbols.length > Symbols.SHORT_TEXT
                ? new Reader(pattern)
                : Searches.current().readerFor(pattern);
        return reader.on(symbols);
    }

    /** A matcher and its text, which notices the deadline while it is read, since nothing else can stop the JDK. */
    static final class Reader implements CharSequence {
        final Matcher matcher;
        private byte[] symbols = {};
        private Deadline deadline = Searches.deadline();

        Reader(Pattern pattern) {
            this.matcher = pattern.matcher(this).useTransparentBounds(true).useAnchoringBounds(false);
        }

        Attempts on(byte[] text) {
            Deadline current = Searches.deadline();
            if (deadline != current) {
                deadline = current;
            }
            return new Attempts() {
                @Override
                public int matchAt(int position) {
                    // A replacement function may have used the reader since the last attempt.
                    if (symbols != text) {
                        symbols = text;
                    }
                    return matcher.region(position, text.length).lookingAt() ? matcher.end() : -1;
                }

                @Override
                public int start(int group) {
                    return matcher.start(group);
                }

                @Override
                public int end(int group) {
                    return matcher.end(group);
                }
            };
        }

        @Override
        public int length() {
            return symbols.length;
        }

        @Override
        public char charAt(int index) {
            // Over a long text, even the loops that the JIT compiles without a call may outlast the deadline.
            if (symbols.length > Symbols.SHORT_TEXT) {
                deadline.check();
            } else {
                deadline.glance();
            }
            return (char) Byte.toUnsignedInt(symbols[index]);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return toString().substring(start, end);
        }

        @Override
        public String toString() {
            return new String(symbols, StandardCharsets.ISO_8859_1);
        }
    }
}
