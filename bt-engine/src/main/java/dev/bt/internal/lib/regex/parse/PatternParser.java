package dev.bt.internal.lib.regex.parse;

import dev.bt.internal.lib.regex.parse.PatternNode.Boundary;
import dev.bt.internal.lib.regex.parse.PatternNode.Capture;
import dev.bt.internal.lib.regex.parse.PatternNode.Chars;
import dev.bt.internal.lib.regex.parse.PatternNode.Choice;
import dev.bt.internal.lib.regex.parse.PatternNode.Look;
import dev.bt.internal.lib.regex.parse.PatternNode.Repeat;
import dev.bt.internal.lib.regex.parse.PatternNode.Sequence;
import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import dev.bt.internal.value.NumberSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a pattern in BT's dialect and makes a tree of it, for the texts of one alphabet. */
public final class PatternParser {
    /** Counts the parts of a pattern and the ranges of its distinct classes. */
    private static final int LARGEST = 1 << 20;

    private static final int MOST_REPEATS = 100_000;
    private static final CodePointSet LINE_FEED = CodePointSet.of('\n', '\n');
    private static final CodePointSet RETURN = CodePointSet.of('\r', '\r');

    private final PatternReader in;
    private final Alphabet alphabet;
    private final ClassParser classes;
    private final Map<CodePointSet, CodePointSet> sets = new HashMap<>();
    private final Map<String, Integer> groupNames = new HashMap<>();
    private final PatternNode root;
    private int groupCount;
    private int size;

    /** Throws if the pattern is invalid. */
    public PatternParser(String source, String flags, Alphabet alphabet) {
        this.in = new PatternReader(source);
        this.alphabet = alphabet;
        this.classes = new ClassParser(in, alphabet);
        for (char flag : new char[] {'i', 'm', 's'}) {
            in.flags |= flags.indexOf(flag) < 0 ? 0 : PatternReader.bit(flag);
        }
        this.root = alternatives();
        if (in.peek() == ')') {
            throw in.error("a ')' closes no group");
        }
    }

    public PatternNode root() {
        return root;
    }

    /** How often the source names a class, which in Unicode may have hundreds of ranges. */
    public int namedClassCount() {
        return classes.namedCount;
    }

    public int groupCount() {
        return groupCount;
    }

    public Map<String, Integer> groupNames() {
        return groupNames;
    }

    private PatternNode alternatives() {
        List<PatternNode> options = new ArrayList<>();
        do {
            grow(1);
            options.add(sequence());
        } while (in.take("|"));
        return options.size() == 1 ? options.get(0) : new Choice(options);
    }

    private PatternNode sequence() {
        List<PatternNode> parts = new ArrayList<>();
        for (in.skipIgnored();
                in.peek() != PatternReader.END && in.peek() != ')' && in.peek() != '|';
                in.skipIgnored()) {
            grow(1);
            PatternNode atom = atom();
            if (atom != null) {
                parts.add(quantified(atom));
            }
        }
        narrowBoundaries(parts);
        return parts.size() == 1 ? parts.get(0) : new Sequence(parts);
    }

    /** A boundary beside a word character needs to look only the other way. */
    private static void narrowBoundaries(List<PatternNode> parts) {
        for (int i = 0; i < parts.size(); i++) {
            if (parts.get(i) instanceof Boundary boundary) {
                if (i + 1 < parts.size() && hasOutermost(parts.get(i + 1), boundary.word(), true)) {
                    parts.set(i, Look.notAfter(boundary.word()));
                } else if (i > 0 && hasOutermost(parts.get(i - 1), boundary.word(), false)) {
                    parts.set(i, Look.notBefore(boundary.word()));
                }
            }
        }
    }

    /** Whether every match of a node has a first character, or a last one, and that is in the set. */
    private static boolean hasOutermost(PatternNode node, CodePointSet set, boolean first) {
        if (node instanceof Chars chars) {
            return chars.set().minus(set).rangeCount() == 0;
        }
        List<PatternNode> parts = node.parts();
        if (parts.isEmpty() || (node instanceof Repeat repeat && repeat.least() == 0)) {
            return false;
        }
        return node instanceof Choice
                ? parts.stream().allMatch(option -> hasOutermost(option, set, first))
                : hasOutermost(parts.get(first ? 0 : parts.size() - 1), set, first);
    }

    /** Null if there was only a change of flags, which cannot be repeated. */
    private @Nullable PatternNode atom() {
        int c = in.next();
        return switch (c) {
            case '(' -> group();
            case '[' -> chars(classes.bracketed());
            case '.' -> chars(in.has('s') ? alphabet.all() : withinLine());
            case '^' -> in.has('m') ? lineEdge(true) : Look.START;
            case '$' -> in.has('m') ? lineEdge(false) : Look.END;
            case '\\' -> escape();
            case '*', '+', '?', '{' ->
                throw in.error("'" + (char) c + "' has nothing to repeat; write \\" + (char) c + " for the character");
            default -> chars(classes.literal(c));
        };
    }

    private CodePointSet withinLine() {
        return alphabet.all().minus(in.has('R') ? LINE_FEED.union(RETURN) : LINE_FEED);
    }

    private PatternNode lineEdge(boolean isStart) {
        PatternNode edge = new Look(isStart, true, known(withinLine()));
        return in.has('R') ? Sequence.of(edge, Choice.of(Look.notAfter(RETURN), Look.notBefore(LINE_FEED))) : edge;
    }

    private PatternNode escape() {
        if (in.take("A")) {
            return Look.START;
        } else if (in.take("z")) {
            return Look.END;
        } else if (in.take("<") || in.take("b{start}")) {
            return new Boundary(word()).start();
        } else if (in.take(">") || in.take("b{end}")) {
            return new Boundary(word()).end();
        } else if (in.take("b{start-half}")) {
            return Look.notAfter(word());
        } else if (in.take("b{end-half}")) {
            return Look.notBefore(word());
        } else if (in.take("b")) {
            return new Boundary(word());
        } else if (in.take("B")) {
            CodePointSet word = word();
            return Choice.of(
                    Sequence.of(Look.after(word), Look.before(word)),
                    Sequence.of(Look.notAfter(word), Look.notBefore(word)));
        }
        return chars(classes.escape());
    }

    private CodePointSet word() {
        return known(classes.word());
    }

    private PatternNode chars(CodePointSet wanted) {
        return new Chars(known(wanted.intersection(alphabet.all())));
    }

    private CodePointSet known(CodePointSet set) {
        CodePointSet earlier = sets.putIfAbsent(set, set);
        if (earlier != null) {
            return earlier;
        }
        grow(set.rangeCount());
        return set;
    }

    private void grow(int more) {
        size += more;
        if (size > LARGEST) {
            throw in.error("it is too large");
        }
    }

    private @Nullable PatternNode group() {
        int outerFlags = in.flags;
        in.skipIgnored();
        if (in.sees("?=") || in.sees("?!") || in.sees("?<=") || in.sees("?<!")) {
            throw in.error("look-ahead and look-behind are not supported");
        }
        if (in.take("?<") || in.take("?P<")) {
            nameNextGroup(in.until('>'));
        } else if (in.take("?")) {
            readFlags();
            return in.next() == ':' ? body(outerFlags) : null;
        }
        int number = ++groupCount;
        return new Capture(number, body(outerFlags));
    }

    private PatternNode body(int outerFlags) {
        in.descend();
        PatternNode body = alternatives();
        if (!in.take(")")) {
            throw in.error("a '(' is not closed");
        }
        in.ascend();
        in.flags = outerFlags;
        return body;
    }

    private void nameNextGroup(String name) {
        boolean valid = !name.isEmpty() && !Character.isDigit(name.charAt(0));
        for (int i = 0; valid && i < name.length(); i = name.offsetByCodePoints(i, 1)) {
            valid = Character.isLetterOrDigit(name.codePointAt(i)) || "_.[]".indexOf(name.charAt(i)) >= 0;
        }
        if (!valid || groupNames.put(name, groupCount + 1) != null) {
            throw in.error("the group name '" + name + "' is " + (valid ? "used twice" : "not a name"));
        }
    }

    private void readFlags() {
        boolean on = true;
        while (!in.sees(":") && !in.sees(")")) {
            int flag = in.next();
            int bit = PatternReader.bit(flag);
            if (flag == '-' && on) {
                on = false;
            } else if (bit == 0) {
                throw in.error("'" + Character.toString(flag) + "' is no flag that may follow '(?'");
            } else {
                in.flags = on ? in.flags | bit : in.flags & ~bit;
            }
        }
    }

    private PatternNode quantified(PatternNode atom) {
        in.skipIgnored();
        if ("*+?{".indexOf(in.peek()) < 0) {
            return atom;
        }
        PatternNode repeated = switch (in.next()) {
            case '*' -> repeat(atom, 0, Repeat.UNBOUNDED);
            case '+' -> repeat(atom, 1, Repeat.UNBOUNDED);
            case '?' -> repeat(atom, 0, 1);
            default -> counted(atom);
        };
        in.descend();
        PatternNode whole = quantified(repeated);
        in.ascend();
        return whole;
    }

    private PatternNode repeat(PatternNode atom, int least, int most) {
        return new Repeat(atom, least, most, in.take("?") != in.has('U'));
    }

    private PatternNode counted(PatternNode atom) {
        String counts = in.until('}');
        int comma = counts.indexOf(',');
        int least = count(comma < 0 ? counts : counts.substring(0, comma));
        String upper = counts.substring(comma + 1);
        int most = upper.isBlank() ? Repeat.UNBOUNDED : count(upper);
        if (most < least) {
            throw in.error("the counts in {" + counts + "} run backwards");
        }
        return repeat(atom, least, most);
    }

    private int count(String digits) {
        long count = NumberSyntax.index(digits.strip());
        if (count < 0) {
            throw in.error("a '{' starts no count; write \\{ for the character");
        }
        if (count > MOST_REPEATS) {
            throw in.error("a count may be at most " + MOST_REPEATS);
        }
        return (int) count;
    }
}
