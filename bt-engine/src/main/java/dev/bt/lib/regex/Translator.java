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
    private static final int UNBOUNDED = PatternText.UNBOUNDED;

    /** The JDK recurses for each part of a pattern, and can try all combinations of choices without a pause. */
    private static final int LONGEST_FOR_JDK = 1000;

    private static final int MOST_CHOICES_FOR_JDK = 16;

    private record Counts(int least, int most) {}

    private final PatternReader in;
    private final Alphabet alphabet;
    private final ClassParser classes;
    private final StringBuilder out = new StringBuilder();
    private final Map<String, Integer> groupNames = new HashMap<>();
    private int groupCount;

    private int choices;
    private boolean repeatsClass;
    private boolean repeatsGroup;

    /** Where in the result the {@link #opening} was settled, or -1 until it is. */
    private int firstAtom = -1;

    private Opening opening = Opening.UNKNOWN;
    private boolean hasAssertion;

    /** Whether anything follows the first atom, without which no try can fail. */
    private boolean hasMore;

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

    Program compile(Anchor anchor) {
        String pattern = switch (anchor) {
            case ANYWHERE -> out.toString();
            case AT_START -> "\\A(?:" + out + ")";
            case AT_END -> "(?:" + out + ")" + alphabet.endOfText();
        };
        Opening known = anchor == Anchor.AT_START ? Opening.ANCHORED : opening;
        boolean isSafeForJdk =
                !repeatsGroup && choices <= MOST_CHOICES_FOR_JDK && in.source.length() <= LONGEST_FOR_JDK;
        if (alphabet == Alphabet.ASCII && isSafeForJdk && (repeatsClass || known.isAnchored())) {
            return new JdkProgram(pattern, known);
        }
        if (known.isRun() && (hasMore || anchor == Anchor.AT_END)) {
            pattern = "(?:(?<!" + PatternText.of(known.first()) + ")|\\G)" + pattern;
        }
        return new JoniProgram(pattern, alphabet);
    }

    int groupCount() {
        return groupCount;
    }

    Map<String, Integer> groupNames() {
        return groupNames;
    }

    private void alternatives() {
        boolean opensPattern = firstAtom < 0;
        for (in.skipIgnored(); in.peek() != PatternReader.END && in.peek() != ')'; in.skipIgnored()) {
            int start = out.length();
            hasMore |= firstAtom >= 0;
            if (in.take("|")) {
                open(Opening.UNKNOWN);
                opening = opensPattern ? Opening.UNKNOWN : opening;
                out.append('|');
                choices++;
            } else if (atom()) {
                quantifiers(start);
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
            case '[' -> consume(classes.bracketed());
            case '.' -> consume(alphabet.all().minus(in.has('s') ? CodePointSet.NONE : lineEnds()));
            case '^' -> assertion(!in.has('m') ? "\\A" : in.has('R') ? "(?<![^\\n\\r])(?!(?<=\\r)\\n)" : "(?<![^\\n])");
            case '$' ->
                assertion(
                        !in.has('m')
                                ? alphabet.endOfText()
                                : in.has('R') ? "(?![^\\n\\r])(?!(?<=\\r)\\n)" : "(?![^\\n])");
            case '\\' -> escape();
            case '*', '+', '?', '{' ->
                throw in.error("'" + (char) c + "' has nothing to repeat; write \\" + (char) c + " for the character");
            default -> consume(classes.literal(c));
        }
        return true;
    }

    private CodePointSet lineEnds() {
        return in.has('R') ? CodePointSet.of('\n', '\n', '\r', '\r') : CodePointSet.of('\n', '\n');
    }

    private void escape() {
        if (in.take("A")) {
            assertion("\\A");
        } else if (in.take("z")) {
            assertion(alphabet.endOfText());
        } else if (in.take("<") || in.take("b{start}")) {
            assertion("(?<!w)(?=w)");
        } else if (in.take(">") || in.take("b{end}")) {
            assertion("(?<=w)(?!w)");
        } else if (in.take("b{start-half}")) {
            assertion("(?<!w)");
        } else if (in.take("b{end-half}")) {
            assertion("(?!w)");
        } else if (in.take("b")) {
            assertion(alphabet == Alphabet.ASCII ? "\\b" : "(?<=w)(?!w)|(?<!w)(?=w)");
        } else if (in.take("B")) {
            assertion(alphabet == Alphabet.ASCII ? "\\B" : "(?<=w)(?=w)|(?<!w)(?!w)");
        } else {
            consume(classes.escape());
        }
    }

    /** Writes an assertion, in whose form {@code w} stands for a word character. */
    private void assertion(String form) {
        if (form.equals("\\A")) {
            open(Opening.ANCHORED);
        }
        hasAssertion = true;
        out.append("(?:")
                .append(form.contains("w") ? form.replace("w", PatternText.of(classes.word())) : form)
                .append(')');
    }

    private void consume(CodePointSet wanted) {
        CodePointSet set = wanted.intersection(alphabet.all());
        open(new Opening(set, true, false, false));
        out.append(PatternText.of(set));
    }

    private void open(Opening candidate) {
        if (firstAtom < 0) {
            firstAtom = out.length();
            opening = candidate;
        }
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

    private boolean body(String parenthesis, int outerFlags) {
        in.descend();
        out.append(parenthesis);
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
            Counts counts = switch (in.next()) {
                case '*' -> new Counts(0, UNBOUNDED);
                case '+' -> new Counts(1, UNBOUNDED);
                case '?' -> new Counts(0, 1);
                default -> counted();
            };
            noteRepetition(start, counts);
            out.append(PatternText.quantifier(counts.least, counts.most, in.take("?") != in.has('U')));
        }
        for (; count > 1; count--) {
            in.ascend();
        }
    }

    private void noteRepetition(int start, Counts counts) {
        boolean isClass = out.charAt(start) != '(';
        boolean isRun = isClass && counts.most == UNBOUNDED;
        choices += counts.least == counts.most ? 0 : 1;
        repeatsClass |= isRun;
        repeatsGroup |= !isClass && counts.most > 1;
        if (start <= firstAtom) {
            opening = isClass
                    ? new Opening(opening.first(), counts.least > 0, isRun && !hasAssertion, false)
                    : Opening.UNKNOWN;
        }
    }

    private Counts counted() {
        String counts = in.until('}');
        int comma = counts.indexOf(',');
        int least = count(comma < 0 ? counts : counts.substring(0, comma));
        String upper = counts.substring(comma + 1);
        int most = upper.isBlank() ? UNBOUNDED : count(upper);
        if (most < least) {
            throw in.error("the counts in {" + counts + "} run backwards");
        }
        return new Counts(least, most);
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
