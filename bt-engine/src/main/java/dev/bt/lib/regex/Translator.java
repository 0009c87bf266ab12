package dev.bt.lib.regex;

import dev.bt.runtime.NumberSyntax;
import java.util.HashMap;
import java.util.Map;

/**
 * Checks a pattern in BT's dialect and rewrites it in the plainest syntax: every class is spelled out, no flag is left
 * and no group has a name. So nothing depends on what the matching library means by {@code \w} or by ignoring case.
 */
final class Translator {
    private static final int LONGEST_RESULT = 8 << 20;
    private static final int MOST_REPEATS = 100_000;
    private static final int UNBOUNDED = -1;

    private final PatternReader in;
    private final Alphabet alphabet;
    private final ClassParser classes;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> groupNames = new HashMap<>();
    private int groupCount;

    /** Raises a fault if the pattern is invalid. */
    Translator(String source, String flags, Alphabet alphabet) {
        this.in = new PatternReader(source);
        this.alphabet = alphabet;
        this.classes = new ClassParser(in, alphabet);
        for (char flag : new char[] {'i', 'm', 's'}) {
            in.flags |= flags.indexOf(flag) < 0 ? 0 : PatternReader.bit(flag);
        }
        alternatives();
        if (in.peek() == ')') {
            throw in.error("a ')' closes no group");
        }
    }

    String pattern() {
        return out.toString();
    }

    int groupCount() {
        return groupCount;
    }

    Map<String, Integer> groupNames() {
        return groupNames;
    }

    private void alternatives() {
        for (in.skipIgnored(); in.peek() != PatternReader.END && in.peek() != ')'; in.skipIgnored()) {
            if (in.take("|")) {
                out.append('|');
            } else {
                int start = out.length();
                if (atom()) {
                    quantifiers(start);
                }
            }
            if (out.length() > LONGEST_RESULT) {
                throw in.error("it is too large");
            }
        }
    }

    /** False if there was only a change of flags, which cannot be repeated. */
    private boolean atom() {
        int c = in.next();
        switch (c) {
            case '(' -> {
                return group();
            }
            case '[' -> emit(classes.bracketed());
            case '.' -> emit(alphabet.all.minus(in.has('s') ? CodePointSet.NONE : lineEnds()));
            case '^' ->
                out.append(
                        !in.has('m')
                                ? "(?:\\A)"
                                : in.has('R') ? "(?:(?<![^\\n\\r])(?!(?<=\\r)\\n))" : "(?:(?<![^\\n]))");
            case '$' ->
                out.append(
                        !in.has('m') ? "(?:\\z)" : in.has('R') ? "(?:(?![^\\n\\r])(?!(?<=\\r)\\n))" : "(?:(?![^\\n]))");
            case '\\' -> escape();
            case '*', '+', '?', '{' ->
                throw in.error("'" + (char) c + "' has nothing to repeat; write \\" + (char) c + " for the character");
            default -> emit(classes.literal(c));
        }
        return true;
    }

    private CodePointSet lineEnds() {
        return in.has('R') ? CodePointSet.of('\n', '\n', '\r', '\r') : CodePointSet.of('\n', '\n');
    }

    private void escape() {
        if (in.take("A")) {
            out.append("(?:\\A)");
        } else if (in.take("z")) {
            out.append("(?:\\z)");
        } else if (in.take("<") || in.take("b{start}")) {
            boundary("(?<!w)(?=w)");
        } else if (in.take(">") || in.take("b{end}")) {
            boundary("(?<=w)(?!w)");
        } else if (in.take("b{start-half}")) {
            boundary("(?<!w)");
        } else if (in.take("b{end-half}")) {
            boundary("(?!w)");
        } else if (in.take("b")) {
            boundary(alphabet == Alphabet.ASCII ? "\\b" : "(?<=w)(?!w)|(?<!w)(?=w)");
        } else if (in.take("B")) {
            boundary(alphabet == Alphabet.ASCII ? "\\B" : "(?<=w)(?=w)|(?<!w)(?!w)");
        } else {
            emit(classes.escape());
        }
    }

    /** Writes an assertion in which {@code w} stands for a word character. */
    private void boundary(String form) {
        out.append("(?:");
        for (int i = 0; i < form.length(); i++) {
            if (form.charAt(i) == 'w') {
                emit(classes.word());
            } else {
                out.append(form.charAt(i));
            }
        }
        out.append(')');
    }

    private boolean group() {
        int outerFlags = in.flags;
        in.skipIgnored();
        if (in.sees("?=") || in.sees("?!") || in.sees("?<=") || in.sees("?<!")) {
            throw in.error("look-ahead and look-behind are not supported");
        }
        if (in.take("?<") || in.take("?P<")) {
            nameNextGroup(in.until('>'));
        } else if (in.take("?")) {
            readFlags();
            return in.next() == ':' && body("(?:", outerFlags);
        }
        groupCount++;
        return body("(", outerFlags);
    }

    private boolean body(String opening, int outerFlags) {
        in.descend();
        out.append(opening);
        alternatives();
        if (!in.take(")")) {
            throw in.error("a '(' is not closed");
        }
        out.append(')');
        in.ascend();
        in.flags = outerFlags;
        return true;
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

    private void quantifiers(int start) {
        int count = 0;
        for (in.skipIgnored(); "*+?{".indexOf(in.peek()) >= 0; in.skipIgnored()) {
            if (count++ > 0) {
                // Written as it stands, a second quantifier would make the first possessive.
                in.descend();
                out.insert(start, "(?:").append(')');
            }
            int symbol = in.next();
            boolean hasChoice = true;
            if (symbol == '{') {
                hasChoice = counted();
            } else {
                out.append((char) symbol);
            }
            if (in.take("?") != in.has('U') && hasChoice) {
                out.append('?');
            }
        }
        for (; count > 1; count--) {
            in.ascend();
        }
    }

    /** Writes the counts in braces and tells whether they differ. */
    private boolean counted() {
        String counts = in.until('}');
        int comma = counts.indexOf(',');
        int least = count(comma < 0 ? counts : counts.substring(0, comma));
        String upper = counts.substring(comma + 1);
        int most = upper.isBlank() ? UNBOUNDED : count(upper);
        if (most != UNBOUNDED && most < least) {
            throw in.error("the counts in {" + counts + "} run backwards");
        }
        out.append('{').append(least);
        if (most != least) {
            out.append(',').append(most == UNBOUNDED ? "" : Integer.toString(most));
        }
        out.append('}');
        return most != least;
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

    private void emit(CodePointSet wanted) {
        CodePointSet set = wanted.intersection(alphabet.all);
        if (set.rangeCount() == 0) {
            out.append("(?:(?!))");
        } else if (set.rangeCount() == 1 && set.first(0) == set.last(0)) {
            emit(set.first(0));
        } else {
            out.append('[');
            for (int range = 0; range < set.rangeCount(); range++) {
                emit(set.first(range));
                if (set.last(range) > set.first(range)) {
                    out.append('-');
                    emit(set.last(range));
                }
            }
            out.append(']');
        }
    }

    private void emit(int codePoint) {
        if (codePoint > 0x7f || Character.isLetterOrDigit(codePoint)) {
            out.appendCodePoint(codePoint);
        } else {
            out.append("\\x{").append(Integer.toHexString(codePoint)).append('}');
        }
    }
}
