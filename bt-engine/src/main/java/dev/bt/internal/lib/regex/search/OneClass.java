package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.parse.PatternNode.Sequence;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.spi.value.Budget;
import org.jspecify.annotations.Nullable;

/** A pattern that is one class, alone or with {@code +}, as most are that split or tidy a text. Finding it is matching it. */
final class OneClass {
    private final CodePointSet members;
    private final boolean[] ascii = new boolean[CodePointSet.ASCII_END];
    private final boolean repeats;

    private OneClass(CodePointSet members, boolean repeats) {
        this.members = members;
        this.repeats = repeats;
        for (int c = 0; c < ascii.length; c++) {
            ascii[c] = members.contains(c);
        }
    }

    /** Null for any other pattern. */
    static @Nullable OneClass of(PatternNode root) {
        PatternNode only = root instanceof Sequence && root.parts().size() == 1
                ? root.parts().get(0)
                : root;
        boolean repeats =
                only instanceof Repeat run && run.least() == 1 && run.most() == Repeat.UNBOUNDED && !run.lazy();
        return (repeats ? only.parts().get(0) : only) instanceof Chars chars
                ? new OneClass(chars.set(), repeats)
                : null;
    }

    /** Where the first match at or after an offset starts, or the length of the text. */
    int start(String text, int from) {
        return endOfRun(text, from, false);
    }

    int end(String text, int start) {
        return repeats ? endOfRun(text, start, true) : start + Character.charCount(text.codePointAt(start));
    }

    private int endOfRun(String text, int from, boolean ofMembers) {
        boolean[] table = ascii;
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c >= table.length) {
                return endOfAnyRun(text, at, ofMembers);
            } else if (table[c] != ofMembers) {
                break;
            }
            at++;
        }
        return at;
    }

    private int endOfAnyRun(String text, int from, boolean ofMembers) {
        int at = from;
        for (int passed = 0; at < text.length(); passed++) {
            Budget.poll(passed);
            int codePoint = text.codePointAt(at);
            if (members.contains(codePoint) != ofMembers) {
                break;
            }
            at += Character.charCount(codePoint);
        }
        return at;
    }
}
