package dev.bt.internal.lib.regex.parse;

import dev.bt.internal.lib.regex.sets.Alphabet;
import dev.bt.internal.lib.regex.sets.CodePointSet;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a pattern that match one character, and works out the set that each stands for. */
final class ClassParser {
    private static final int LONGEST_POSIX_NAME = "[:^xdigit:]".length();

    private final PatternReader in;
    private final Alphabet alphabet;

    /** How often a class such as {@code \w} or {@code \pL} has been read. */
    int namedCount;

    ClassParser(PatternReader in, Alphabet alphabet) {
        this.in = in;
        this.alphabet = alphabet;
    }

    CodePointSet literal(int codePoint) {
        return folded(CodePointSet.of(codePoint, codePoint));
    }

    CodePointSet word() {
        return named().word();
    }

    /** Reads an escape whose backslash has been passed. */
    CodePointSet escape() {
        CodePointSet shorthand = shorthand();
        return shorthand != null ? shorthand : literal(escapedCharacter());
    }

    /** Reads a class whose opening bracket has been passed. */
    CodePointSet bracketed() {
        in.descend();
        in.skipIgnored();
        boolean negated = in.take("^");
        CodePointSet set = items(true);
        while (!in.take("]")) {
            int operator = in.next();
            in.next();
            CodePointSet right = items(false);
            set = operator == '&'
                    ? set.intersection(right)
                    : operator == '-' ? set.minus(right) : set.symmetricDifference(right);
        }
        in.ascend();
        return negatedIf(negated, set);
    }

    private CodePointSet items(boolean opensClass) {
        CodePointSet set = CodePointSet.NONE;
        in.skipIgnored();
        if (opensClass && in.take("]")) {
            set = literal(']');
        }
        while (opensClass && in.take("-")) {
            set = set.union(literal('-'));
        }
        for (in.skipIgnored(); !in.sees("]") && !in.sees("&&") && !in.sees("--") && !in.sees("~~"); in.skipIgnored()) {
            if (in.peek() == PatternReader.END) {
                throw in.error("a '[' is not closed");
            }
            set = set.union(item());
        }
        return set;
    }

    private CodePointSet item() {
        if (in.take("[")) {
            CodePointSet posix = posix();
            return posix != null ? posix : bracketed();
        }
        boolean escaped = in.take("\\");
        CodePointSet shorthand = escaped ? shorthand() : null;
        if (shorthand != null) {
            if (takeRangeDash()) {
                throw in.error("a range cannot start at a class; write \\- for a hyphen");
            }
            return shorthand;
        }
        int first = escaped ? escapedCharacter() : in.next();
        if (!takeRangeDash()) {
            return literal(first);
        }
        int last = in.take("\\") ? escapedCharacter() : in.next();
        if (last < first) {
            throw in.error("a range runs backwards");
        }
        return folded(CodePointSet.of(first, last));
    }

    private boolean takeRangeDash() {
        in.skipIgnored();
        int before = in.at;
        if (in.take("-")) {
            in.skipIgnored();
            if (!in.sees("]") && !in.sees("-")) {
                return true;
            }
        }
        in.at = before;
        return false;
    }

    private @Nullable CodePointSet posix() {
        String ahead = in.source.substring(in.at, Math.min(in.source.length(), in.at + LONGEST_POSIX_NAME));
        int end = ahead.indexOf(":]", 1);
        if (!ahead.startsWith(":") || end < 0) {
            return null;
        }
        boolean negated = ahead.startsWith(":^");
        CodePointSet set = Alphabet.posix(ahead.substring(negated ? 2 : 1, end));
        if (set == null) {
            return null;
        }
        in.at += end + 2;
        return negatedIf(negated, folded(set));
    }

    private @Nullable CodePointSet shorthand() {
        int letter = in.peek();
        if ("dswpDSWP".indexOf(letter) < 0) {
            return null;
        }
        in.next();
        namedCount++;
        CodePointSet set = switch (Character.toLowerCase(letter)) {
            case 'd' -> named().digit();
            case 's' -> named().space();
            case 'w' -> word();
            default -> property();
        };
        return negatedIf(Character.isUpperCase(letter), set);
    }

    private CodePointSet property() {
        String name = in.take("{") ? in.until('}') : Character.toString(in.next());
        CodePointSet set = Alphabet.property(name.replace("!=", "="));
        if (set == null) {
            throw in.error("there is no Unicode property '" + name + "'");
        }
        return negatedIf(name.contains("!="), folded(set));
    }

    private int escapedCharacter() {
        int c = in.next();
        return switch (c) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'f' -> '\f';
            case 'a' -> 0x07;
            case 'v' -> 0x0b;
            case 'x' -> hex(2);
            case 'u' -> hex(4);
            case 'U' -> hex(8);
            default -> {
                if (c == 'k' || (c >= '1' && c <= '9')) {
                    throw in.error("back-references are not supported");
                }
                if (c > 0x7f || Character.isLetterOrDigit(c)) {
                    throw in.error("\\" + Character.toString(c) + " is no escape here");
                }
                yield c;
            }
        };
    }

    private int hex(int length) {
        StringBuilder digits = new StringBuilder();
        if (in.take("{")) {
            digits.append(in.until('}'));
        } else {
            for (int i = 0; i < length; i++) {
                digits.appendCodePoint(in.next());
            }
        }
        int code = digits.isEmpty() ? -1 : 0;
        for (int i = 0; i < digits.length() && code >= 0 && code <= Character.MAX_CODE_POINT; i++) {
            char digit = digits.charAt(i);
            code = HexFormat.isHexDigit(digit) ? code * 16 + HexFormat.fromHexDigit(digit) : -1;
        }
        if (!CodePointSet.UNICODE.contains(code)) {
            throw in.error("'" + digits + "' is not the hex code of a character");
        }
        return code;
    }

    private Alphabet named() {
        return in.has('u') ? alphabet : Alphabet.ASCII;
    }

    private CodePointSet folded(CodePointSet set) {
        return in.has('i') ? named().ignoringCase(set) : set;
    }

    private CodePointSet negatedIf(boolean negated, CodePointSet set) {
        return negated ? alphabet.all().minus(set) : set;
    }
}
