package dev.bt.internal.lib.regex.search;

import dev.bt.internal.lib.regex.parse.PatternNode;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.lib.regex.sets.Neighbours;
import dev.bt.spi.value.Budget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plain text that every match holds. The JDK finds it many characters at a time, and a match must start near it. */
final class Landmark {
    /** The JDK's search may compare all of it at each offset. */
    private static final int LONGEST = 16;

    private final String literal;

    /** What a match may hold before the literal. */
    private final CodePointSet leading;

    private Landmark(String literal, CodePointSet leading) {
        this.literal = literal;
        this.leading = leading;
    }

    /** The literal that opens the parts that every match goes through, or else their longest, or null. */
    static @Nullable Landmark of(List<PatternNode> parts) {
        int bestStart = 0;
        int bestLength = 0;
        int length = 0;
        for (int i = 0; i < parts.size() && bestLength < LONGEST; i++) {
            length = parts.get(i).isPlain() ? length + 1 : 0;
            if (length == 0 && bestLength > 0 && bestStart == 0) {
                break;
            } else if (length > bestLength) {
                bestLength = length;
                bestStart = i + 1 - length;
            }
        }
        return bestLength == 0
                ? null
                : new Landmark(
                        PatternNode.textOf(parts.subList(bestStart, bestStart + bestLength)),
                        consumedBy(parts.subList(0, bestStart)));
    }

    private static CodePointSet consumedBy(List<PatternNode> nodes) {
        CodePointSet all = CodePointSet.NONE;
        for (PatternNode node : nodes) {
            Budget.poll();
            all = all.roughUnion(node instanceof Chars chars ? chars.set() : consumedBy(node.parts()));
        }
        return all;
    }

    /** The offset of its next occurrence, or -1. */
    int find(String text, int from) {
        return literal.length() == 1 ? text.indexOf(literal.charAt(0), from) : text.indexOf(literal, from);
    }

    /** The first offset, not before {@code from}, at which a match may start that reaches an occurrence. */
    int earliestStart(String text, int from, int occurrence) {
        int at = occurrence;
        for (int passed = 0; at > from; passed++) {
            Budget.poll(passed);
            int behind = Neighbours.behind(text, at);
            if (!leading.contains(behind)) {
                break;
            }
            at -= Character.charCount(behind);
        }
        return at;
    }
}
