package dev.bt.internal.lib.regex;

import dev.bt.internal.lib.regex.Node.Boundary;
import dev.bt.internal.lib.regex.Node.Capture;
import dev.bt.internal.lib.regex.Node.Chars;
import dev.bt.internal.lib.regex.Node.Choice;
import dev.bt.internal.lib.regex.Node.Edge;
import dev.bt.internal.lib.regex.Node.Look;
import dev.bt.internal.lib.regex.Node.Repeat;
import dev.bt.internal.value.Thrown;
import java.util.function.UnaryOperator;

/**
 * Spells a tree in the plainest syntax, which Joni and the JDK read alike. So nothing depends on what either means by
 * {@code \w} or by ignoring case.
 */
final class PatternText {
    private static final int LONGEST = 8 << 20;
    private static final int FEW_ROUNDS = 4;
    private static final int LAST_BYTE = 0xff;

    private final UnaryOperator<CodePointSet> spelling;
    private final StringBuilder out = new StringBuilder();

    private PatternText(UnaryOperator<CodePointSet> spelling) {
        this.spelling = spelling;
    }

    /** @param spelling gives what stands for a set's characters in the text that the library will see */
    static String of(Node root, UnaryOperator<CodePointSet> spelling) {
        PatternText text = new PatternText(spelling);
        text.write(root);
        return text.out.toString();
    }

    private void write(Node node) {
        if (node instanceof Chars chars) {
            writeClass(chars.set(), false);
        } else if (node instanceof Edge) {
            out.append(node == Edge.START ? "\\A" : "\\z");
        } else if (node instanceof Look look) {
            out.append(look.behind() ? "(?<" : "(?").append(look.negated() ? '!' : '=');
            writeClass(look.set(), true);
            out.append(')');
        } else if (node instanceof Boundary boundary) {
            write(Choice.of(boundary.start(), boundary.end()));
        } else if (node instanceof Repeat repeat && isSpelledOut(repeat)) {
            for (int round = 0; round < repeat.least(); round++) {
                write(repeat.body());
            }
        } else if (node instanceof Repeat repeat) {
            if (repeat.body() instanceof Chars chars) {
                writeClass(chars.set(), true);
            } else {
                writeGroup("(?:", repeat, "");
            }
            out.append(quantifier(repeat.least(), repeat.most(), repeat.lazy()));
        } else if (node instanceof Choice) {
            writeGroup("(?:", node, "|");
        } else if (node instanceof Capture) {
            writeGroup("(", node, "");
        } else {
            node.parts().forEach(this::write);
        }
        if (out.length() > LONGEST) {
            throw Thrown.outside("regex", "invalid regex: it is too large", null);
        }
    }

    /** The JDK's counted loop costs more than a few classes in a row. */
    private static boolean isSpelledOut(Repeat repeat) {
        return repeat.body() instanceof Chars && repeat.least() == repeat.most() && repeat.most() <= FEW_ROUNDS;
    }

    private void writeGroup(String opening, Node group, String separator) {
        String before = opening;
        for (Node part : group.parts()) {
            out.append(before);
            write(part);
            before = separator;
        }
        out.append(')');
    }

    /** @param alwaysBracketed keeps the JDK's loops to one kind of test, which the JIT can then inline */
    private void writeClass(CodePointSet characters, boolean alwaysBracketed) {
        CodePointSet set = spelling.apply(characters);
        if (set.rangeCount() == 0) {
            out.append("(?:(?!))");
            return;
        }
        boolean bracketed = alwaysBracketed || !set.isSingle();
        out.append(bracketed ? "[" : "");
        for (int range = 0; range < set.rangeCount(); range++) {
            writeRange(set.first(range), set.last(range));
        }
        out.append(bracketed ? "]" : "");
    }

    private void writeRange(int first, int last) {
        // The JDK makes a table of the single characters in a class, but tests its ranges one after another.
        for (int c = first; c <= Math.min(last, LAST_BYTE); c++) {
            out.append("\\x{").append(Integer.toHexString(c)).append('}');
        }
        int from = Math.max(first, LAST_BYTE + 1);
        if (last >= from) {
            out.appendCodePoint(from);
        }
        if (last > from) {
            out.append('-').appendCodePoint(last);
        }
    }

    private static String quantifier(int least, int most, boolean lazy) {
        if (least == most) {
            return "{" + least + "}";
        }
        String greedy;
        if (most == Repeat.UNBOUNDED) {
            greedy = least == 0 ? "*" : least == 1 ? "+" : "{" + least + ",}";
        } else {
            greedy = most == 1 ? "?" : "{" + least + "," + most + "}";
        }
        return lazy ? greedy + "?" : greedy;
    }
}
