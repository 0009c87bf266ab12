package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Choice;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.spi.value.Budget;
import java.util.Arrays;

/** What is known about how every match of a pattern starts, which tells a search where not to try. */
final class Opening {
    /** How many characters of a match are looked at, at most. */
    private static final int REACH = 12;

    private static final int OFFSETS = (1 << REACH) - 1;
    private static final int SHARED = 128;

    /**
     * For each ASCII character, where it cannot stand: the lowest bit is for the place before a match, and the others
     * are for its offsets.
     */
    private final int[] asciiMisses = new int[CodePointSet.ASCII_END];

    /** The same for all other characters, which share entries by their lowest bits. */
    private final int[] otherMisses = new int[SHARED];

    /** How many characters every match has, up to the reach. */
    final int length;

    private final CodePointSet preceding;
    private final boolean takesAnyBefore;

    /** The class that the pattern starts by repeating without limit, if it does. */
    private final CodePointSet repeated;

    /** @param first the first part that every match goes through */
    Opening(PatternNode root, PatternNode first) {
        Arrays.fill(asciiMisses, -1);
        Arrays.fill(otherMisses, -1);
        length = Integer.numberOfTrailingZeros(mark(root, 1) | 1 << REACH);
        preceding = first instanceof Look look && look.behind() ? look.allowed() : CodePointSet.ANYTHING;
        takesAnyBefore = preceding.equals(CodePointSet.ANYTHING);
        allow(1, preceding);
        repeated = first instanceof Repeat run && run.most() == Repeat.UNBOUNDED && run.body() instanceof Chars chars
                ? chars.set()
                : CodePointSet.NONE;
    }

    /** Notes what may stand where in a node that starts at some offsets, and gives those at which it may end. */
    private int mark(PatternNode node, int offsets) {
        if (offsets == 0) {
            return 0;
        } else if (node instanceof Chars chars) {
            allow(offsets << 1, chars.set());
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

    private void allow(int places, CodePointSet set) {
        Budget.poll();
        for (int range = 0; range < set.rangeCount(); range++) {
            int first = Math.max(0, set.first(range));
            int last = Math.min(set.last(range), Math.max(first, asciiMisses.length) + SHARED - 1);
            for (int c = first; c <= last; c++) {
                (c < asciiMisses.length ? asciiMisses : otherMisses)[c % SHARED] &= ~places;
            }
        }
    }

    /** The first offset from here on at which a match may start, as far as the text before {@code stop} tells, or -1. */
    int next(String text, int from, int stop) {
        // Bit n is clear if the last n characters may open a match.
        int misses = takesAnyBefore || preceding.contains(Neighbours.behind(text, from)) ? ~1 : ~0;
        int whole = 1 << length;
        if ((misses & whole) == 0) {
            return from;
        }
        int[] ascii = asciiMisses;
        boolean hasPairs = false;
        for (int at = from; at < stop; at++) {
            char c = text.charAt(at);
            if (c < ascii.length) {
                misses = misses << 1 | ascii[c];
            } else if (Character.isHighSurrogate(c) && text.codePointAt(at) != c) {
                // A pair counts at its second half, whose lowest bits are those of the code point.
                hasPairs = true;
                continue;
            } else {
                misses = misses << 1 | otherMisses[c % SHARED];
            }
            if ((misses & whole) == 0) {
                return hasPairs ? text.offsetByCodePoints(at + 1, -length) : at + 1 - length;
            }
        }
        return -1;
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
