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
    private final boolean repeats;

    /** Whether each ASCII character is a member, and last whether the common others are, if they are all alike. */
    private final boolean[] table = new boolean[CodePointSet.ASCII_END + 1];

    /** The first character that the table cannot tell. */
    private final int tableEnd;

    private OneClass(CodePointSet members, boolean repeats) {
        this.members = members;
        this.repeats = repeats;
        for (int c = 0; c < table.length; c++) {
            table[c] = members.contains(c);
        }
        CodePointSet others = CodePointSet.COMMON_OTHERS;
        this.tableEnd =
                members.containsAll(others) || !members.overlaps(others) ? others.greatest() + 1 : others.first(0);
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
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c >= tableEnd) {
                return endOfAnyRun(text, at, ofMembers);
            } else if (table[Math.min(c, CodePointSet.ASCII_END)] != ofMembers) {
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
