package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Node.Chars;
import dev.bt.internal.lib.regex.Node.Choice;
import dev.bt.internal.lib.regex.Node.Edge;
import dev.bt.internal.lib.regex.Node.Look;
import dev.bt.internal.lib.regex.Node.Repeat;
import java.util.List;

/** What is known about how every match of a pattern starts, which tells a search where not to try. */
final class Opening {
    /** How many characters of a match are looked at, at most. */
    private static final int REACH = 12;

    private static final int OFFSETS = (1 << REACH) - 1;
    private static final int IN_RUN = 1 << REACH;
    private static final int NEVER_BEFORE = IN_RUN << 1;

    /** Whether a match can only start where the text does. */
    final boolean isAnchored;

    /** Whether the pattern is only a class, perhaps with a greedy {@code +}, so that the opening is the whole match. */
    final boolean isWhole;

    /** For each symbol, a bit for each offset of a match at which it may stand, and the two flags above. */
    private final char[] roles = new char[Symbols.COUNT];

    /** How many characters every match has, up to the reach. */
    private final int length;

    Opening(Node root, Symbols symbols) {
        length = Integer.numberOfTrailingZeros(mark(root, 1, symbols) | 1 << REACH);
        List<Node> steps = root.steps();
        Node first = steps.isEmpty() ? root : steps.get(0);
        isAnchored = first == Edge.START;
        boolean isRun = false;
        if (symbols.isExact() && first instanceof Look look && look.behind() && look.negated()) {
            give(NEVER_BEFORE, symbols.of(look.set()));
        } else if (symbols.isExact()
                && first instanceof Repeat repeat
                && repeat.body() instanceof Chars chars
                && repeat.most() == Repeat.UNBOUNDED) {
            give(IN_RUN, symbols.of(chars.set()));
            isRun = repeat.least() == 1 && !repeat.lazy();
        }
        isWhole = root instanceof Chars ? symbols.isExact() : root instanceof Repeat && isRun;
    }

    /** Notes what may stand where in a node that starts at some offsets, and gives those at which it may end. */
    private int mark(Node node, int offsets, Symbols symbols) {
        if (offsets == 0) {
            return 0;
        } else if (node instanceof Chars chars) {
            give(offsets, symbols.of(chars.set()));
            return (offsets << 1) & OFFSETS;
        } else if (node instanceof Repeat repeat) {
            return markRepeat(repeat, offsets, symbols);
        }
        int ends = node instanceof Choice ? 0 : offsets;
        for (Node part : node.parts()) {
            ends = node instanceof Choice ? ends | mark(part, offsets, symbols) : mark(part, ends, symbols);
        }
        return ends;
    }

    private int markRepeat(Repeat repeat, int offsets, Symbols symbols) {
        int ends = repeat.least() == 0 ? offsets : 0;
        if (repeat.most() > 1 && !(repeat.body() instanceof Chars)) {
            // Going round by round would be exponential in the nesting, so any later offset will do.
            return ends | mark(repeat.body(), (offsets | -offsets) & OFFSETS, symbols);
        }
        int reached = offsets;
        for (int round = 1; round <= repeat.most() && reached != 0; round++) {
            reached = mark(repeat.body(), reached, symbols);
            ends |= round >= repeat.least() ? reached : 0;
        }
        return ends;
    }

    private void give(int role, CodePointSet symbols) {
        for (int range = 0; range < symbols.rangeCount(); range++) {
            for (int symbol = symbols.first(range); symbol <= symbols.last(range); symbol++) {
                roles[symbol] |= (char) role;
            }
        }
    }

    /** The first position from here on at which a match may start, or -1. */
    int next(byte[] text, int from) {
        if (isAnchored) {
            return from == 0 && fitsAtStart(text) ? 0 : -1;
        }
        // Bit n tells whether the last n characters may open a match.
        int open = 1;
        int whole = 1 << length;
        int at = from;
        while (true) {
            for (; open < whole && at < text.length; at++) {
                open = (open & roleOf(text[at])) << 1 | 1;
            }
            if (open < whole) {
                return -1;
            }
            if (at == length || (roleOf(text[at - length - 1]) & NEVER_BEFORE) == 0) {
                return at - length;
            }
            open -= whole;
        }
    }

    private boolean fitsAtStart(byte[] text) {
        boolean fits = length <= text.length;
        for (int at = 0; fits && at < length; at++) {
            fits = (roleOf(text[at]) >> at & 1) != 0;
        }
        return fits;
    }

    /**
     * Passes the class that the pattern starts by repeating without limit, if it does. What fails at the start of such
     * a run fails inside it too, and trying there would make a search like {@code \s+$} quadratic.
     */
    int endOfRun(byte[] text, int from) {
        int at = from;
        while (at < text.length && (roleOf(text[at]) & IN_RUN) != 0) {
            at++;
        }
        return at;
    }

    private int roleOf(byte symbol) {
        return roles[Byte.toUnsignedInt(symbol)];
    }
}
