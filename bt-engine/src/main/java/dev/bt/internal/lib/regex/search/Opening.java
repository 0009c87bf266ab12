package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Choice;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.spi.value.Budget;

/** What is known about how every match of a pattern starts, which tells a search where not to try. */
final class Opening {
    /** How many characters of a match are looked at, at most. */
    private static final int REACH = 12;

    private static final int OFFSETS = (1 << REACH) - 1;
    private static final int MAY_PRECEDE = 1 << REACH;
    private static final int BETWEEN_POLLS = 1 << 16;

    /** Each ASCII character has an entry of its own, and all others share as many again. */
    private static final int SHARED = CodePointSet.ASCII_END;

    /** For each entry, a bit for each offset of a match at which it may stand, and {@link #MAY_PRECEDE}. */
    private final char[] roles = new char[2 * SHARED];

    /** How many characters every match has, up to the reach. */
    private final int length;

    private final CodePointSet preceding;

    /** The class that the pattern starts by repeating without limit, if it does. */
    private final CodePointSet repeated;

    /** @param first the first part that every match goes through */
    Opening(PatternNode root, PatternNode first) {
        length = Integer.numberOfTrailingZeros(mark(root, 1) | 1 << REACH);
        preceding = first instanceof Look look && look.behind() ? look.allowed() : CodePointSet.ANYTHING;
        give(MAY_PRECEDE, preceding);
        repeated = first instanceof Repeat run && run.most() == Repeat.UNBOUNDED && run.body() instanceof Chars chars
                ? chars.set()
                : CodePointSet.NONE;
    }

    /** Notes what may stand where in a node that starts at some offsets, and gives those at which it may end. */
    private int mark(PatternNode node, int offsets) {
        if (offsets == 0) {
            return 0;
        } else if (node instanceof Chars chars) {
            give(offsets, chars.set());
            return (offsets << 1) & OFFSETS;
        } else if (node instanceof Repeat repeat) {
            return markRepeat(repeat, offsets);
        }
        int ends = node instanceof Choice ? 0 : offsets;
        for (PatternNode part : node.parts()) {
            ends = node instanceof Choice ? ends | mark(part, offsets) : mark(part, ends);
        }
        return ends;
    }

    private int markRepeat(Repeat repeat, int offsets) {
        int ends = repeat.least() == 0 ? offsets : 0;
        if (repeat.most() > 1 && !(repeat.body() instanceof Chars)) {
            // Going round by round would be exponential in the nesting, so any later offset will do.
            return ends | mark(repeat.body(), (offsets | -offsets) & OFFSETS);
        }
        int reached = offsets;
        for (int round = 1; round <= repeat.most() && reached != 0; round++) {
            reached = mark(repeat.body(), reached);
            ends |= round >= repeat.least() ? reached : 0;
        }
        return ends;
    }

    private void give(int role, CodePointSet set) {
        Budget.poll();
        for (int range = 0; range < set.rangeCount(); range++) {
            int first = Math.max(0, set.first(range));
            int last = Math.min(set.last(range), Math.max(first, SHARED) + SHARED - 1);
            for (int c = first; c <= last; c++) {
                roles[entryOf(c)] |= (char) role;
            }
        }
    }

    private static int entryOf(int codePoint) {
        return codePoint < SHARED ? codePoint : SHARED | (codePoint & (SHARED - 1));
    }

    /** The first offset from here on at which a match may start, or -1. */
    int next(String text, int from) {
        // Bit n tells whether the last n characters may open a match.
        int open = preceding.contains(Neighbours.behind(text, from)) ? 1 : 0;
        int whole = 1 << length;
        int at = from;
        boolean hasPairs = false;
        while (true) {
            int stop = at + Math.min(text.length() - at, BETWEEN_POLLS);
            for (; open < whole && at < stop; at++) {
                int c = text.charAt(at);
                if (Character.isHighSurrogate((char) c)) {
                    c = text.codePointAt(at);
                    at += Character.charCount(c) - 1;
                    hasPairs = true;
                }
                int role = roles[entryOf(c)];
                open = (open & role) << 1 | role >>> REACH;
            }
            if (open >= whole) {
                return hasPairs ? text.offsetByCodePoints(at, -length) : at - length;
            } else if (at == text.length()) {
                return -1;
            }
            Budget.poll();
        }
    }

    /** Where to go on after a failed attempt. What fails at the start of a repeated class fails inside it too. */
    int after(String text, int failed) {
        int at = failed;
        for (int passed = 0; ; passed++) {
            Budget.poll(passed);
            int ahead = Neighbours.ahead(text, at);
            at += Character.charCount(ahead);
            if (!repeated.contains(ahead)) {
                return at;
            }
        }
    }
}
