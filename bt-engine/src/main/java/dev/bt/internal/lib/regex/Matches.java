package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.text.Characters;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;

/** The occurrences of a pattern in one text, from left to right. Offsets count UTF-16 units. */
abstract class Matches {
    final String text;

    /** The bounds of the current match. */
    int start = -1;

    int end = -1;

    Matches(String text) {
        this.text = text;
    }

    /** The matches of a Regex, or of the text of any other value. */
    static Matches of(Object pattern, String text) {
        return pattern instanceof Regex regex ? regex.in(text) : new PlainMatches(text, Values.text(pattern));
    }

    /** Sets the bounds to the first match at or after an offset, and tells whether there is one. */
    abstract boolean find(int from);

    /** Moves to the next match. An empty one right behind the last match does not count. */
    final boolean next() {
        int previousEnd = end;
        if (start != end || end < 0) {
            if (!find(Math.max(0, end))) {
                return false;
            }
            if (end != previousEnd) {
                return true;
            }
        }
        return end < text.length() && find(text.offsetByCodePoints(end, 1));
    }

    int groupCount() {
        return 0;
    }

    /** Where a group of the current match starts, or -1 if it took no part. Group 0 is the whole match. */
    int start(int group) {
        return start;
    }

    int end(int group) {
        return end;
    }

    final String whole() {
        return Characters.between(text, start, end);
    }

    /** The whole match and then each group, with room for {@code more} values behind them. */
    final Object[] groups(int more) {
        Object[] groups = new Object[groupCount() + 1 + more];
        groups[0] = whole();
        for (int number = 1; number <= groupCount(); number++) {
            groups[number] = start(number) < 0 ? Nil.NULL : Characters.between(text, start(number), end(number));
        }
        return groups;
    }

    /** The text of every match that is left. */
    final BtArray all() {
        BtArray all = new BtArray();
        while (next()) {
            all.push(whole(), 0);
        }
        return all;
    }
}
