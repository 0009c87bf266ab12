package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Node.Chars;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plain text that every match holds. The JDK finds it many characters at a time, and a match must start near it. */
final class Landmark {
    private final String literal;

    /** The symbols that a match may hold before the literal. */
    private final boolean[] leadsTo = new boolean[Symbols.COUNT];

    private Landmark(String literal, List<Node> before, Symbols symbols) {
        this.literal = literal;
        CodePointSet consumed = consumedBy(before, symbols);
        for (int symbol = 0; symbol < leadsTo.length; symbol++) {
            leadsTo[symbol] = consumed.contains(symbol);
        }
    }

    /** The longest literal of a pattern, or null if it has none. */
    static @Nullable Landmark of(Node root, Symbols symbols) {
        List<Node> steps = root.steps();
        int bestStart = 0;
        int bestLength = 0;
        int length = 0;
        for (int i = 0; i < steps.size(); i++) {
            length = steps.get(i) instanceof Chars chars && chars.set().isSingle() ? length + 1 : 0;
            if (length > bestLength) {
                bestLength = length;
                bestStart = i + 1 - length;
            }
        }
        StringBuilder literal = new StringBuilder();
        for (Node step : steps.subList(bestStart, bestStart + bestLength)) {
            literal.appendCodePoint(((Chars) step).set().first(0));
        }
        return bestLength == 0 ? null : new Landmark(literal.toString(), steps.subList(0, bestStart), symbols);
    }

    private static CodePointSet consumedBy(List<Node> nodes, Symbols symbols) {
        CodePointSet all = CodePointSet.NONE;
        for (Node node : nodes) {
            all = all.union(node instanceof Chars chars ? symbols.of(chars.set()) : consumedBy(node.parts(), symbols));
        }
        return all;
    }

    /** The UTF-16 offset of its next occurrence, or -1. */
    int find(String text, int from) {
        return PlainMatches.indexOf(text, literal, from);
    }

    /** The first position, not before {@code from}, at which a match may start that reaches an occurrence. */
    int earliestStart(byte[] text, int from, int occurrence) {
        int at = occurrence;
        while (at > from && leadsTo[Byte.toUnsignedInt(text[at - 1])]) {
            at--;
        }
        return at;
    }
}
