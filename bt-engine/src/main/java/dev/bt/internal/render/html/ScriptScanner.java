package dev.bt.internal.render.html;

import java.util.Set;

/** Follows JavaScript just far enough to know whether a point is in code, a string, a regex or a comment. */
final class ScriptScanner {
    private enum Mode {
        CODE,
        STRING,
        REGEX,
        REGEX_CLASS,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    private static final Set<String> BEFORE_OPERAND = Set.of(
            "await",
            "break",
            "case",
            "continue",
            "default",
            "delete",
            "do",
            "else",
            "in",
            "instanceof",
            "new",
            "of",
            "return",
            "throw",
            "typeof",
            "void",
            "yield");
    private static final Set<String> BEFORE_CONDITION = Set.of("for", "if", "while", "with");
    private static final int LONGER_THAN_KEYWORDS = 11;

    /** In {@link #open}: the parenthesis of a condition, after whose end a statement begins. */
    private static final char CONDITION = 'c';

    /** In {@link #open}: the brace of a substitution, after whose end the template literal goes on. */
    private static final char SUBSTITUTION = '$';

    private Mode mode = Mode.CODE;
    private char quote;

    /** The last character if the next one decides its meaning, else 0. */
    private char undecided;

    private boolean operandExpected = true;
    private boolean conditionExpected;
    private final StringBuilder word = new StringBuilder();
    private final StringBuilder open = new StringBuilder();

    ScriptScanner copy() {
        ScriptScanner copy = new ScriptScanner();
        copy.mode = mode;
        copy.quote = quote;
        copy.undecided = undecided;
        copy.operandExpected = operandExpected;
        copy.conditionExpected = conditionExpected;
        copy.word.append(word);
        copy.open.append(open);
        return copy;
    }

    void describe(StringBuilder key) {
        key.append(mode).append(quote).append(undecided);
        key.append(operandExpected ? 'o' : '-').append(conditionExpected ? 'c' : '-');
        key.append(word).append(' ').append(open).append(' ');
    }

    Place place() {
        return switch (mode) {
            case CODE -> startsRegex() ? Place.SCRIPT_PATTERN : Place.SCRIPT;
            case STRING -> Place.SCRIPT_STRING;
            default -> Place.SCRIPT_PATTERN;
        };
    }

    boolean startsRegex() {
        return mode == Mode.CODE && undecided == '/' && operandExpected;
    }

    boolean followsMinus() {
        return undecided == '-';
    }

    boolean inTemplateLiteral() {
        return mode == Mode.STRING && quote == '`';
    }

    /** Browsers take {@code <!--} in code as the start of a line comment. */
    void htmlCommentOpened() {
        if (mode == Mode.CODE) {
            mode = Mode.LINE_COMMENT;
            undecided = 0;
            operandExpected = true;
        }
    }

    void step(char c) {
        char before = undecided;
        undecided = 0;
        switch (mode) {
            case CODE -> code(before, c);
            case LINE_COMMENT -> mode = endsLine(c) ? Mode.CODE : mode;
            case BLOCK_COMMENT -> {
                undecided = c == '*' ? c : 0;
                mode = before == '*' && c == '/' ? Mode.CODE : mode;
            }
            default -> literal(before, c);
        }
    }

    private void code(char before, char c) {
        if (before == '/') {
            if (c == '/' || c == '*') {
                mode = c == '/' ? Mode.LINE_COMMENT : Mode.BLOCK_COMMENT;
                return;
            }
            if (operandExpected) {
                mode = Mode.REGEX;
                literal((char) 0, c);
                return;
            }
            operandExpected = true;
        }
        if (Character.isLetterOrDigit(c) || c == '_' || c == '$' || (c == '.' && startsWithDigit())) {
            // The dot stays in the word, so that a property is never taken for a keyword.
            word.append(before == '.' ? "." : "").append(c);
            word.setLength(Math.min(word.length(), LONGER_THAN_KEYWORDS));
            return;
        }
        endWord();
        if (!Character.isWhitespace(c) && !Character.isSpaceChar(c)) {
            punctuation(before, c);
        }
    }

    private boolean startsWithDigit() {
        return !word.isEmpty() && Character.isDigit(word.charAt(0));
    }

    private void endWord() {
        if (!word.isEmpty()) {
            String text = word.toString();
            operandExpected = BEFORE_OPERAND.contains(text);
            conditionExpected = BEFORE_CONDITION.contains(text);
            word.setLength(0);
        }
    }

    private void punctuation(char before, char c) {
        boolean condition = conditionExpected;
        conditionExpected = false;
        if (c == '/') {
            undecided = c;
            return;
        }
        operandExpected = true;
        switch (c) {
            case '\'', '"', '`' -> startString(c);
            case '(' -> open.append(condition ? CONDITION : c);
            case '{' -> open.append(c);
            case ')' -> operandExpected = close() == CONDITION;
            case ']' -> operandExpected = false;
            case '}' -> {
                if (close() == SUBSTITUTION) {
                    startString('`');
                }
            }
            case '+', '-' -> {
                operandExpected = before != c;
                undecided = before == c ? 0 : c;
            }
            case '.' -> undecided = c;
            default -> {}
        }
    }

    private char close() {
        if (open.isEmpty()) {
            return 0;
        }
        char last = open.charAt(open.length() - 1);
        open.setLength(open.length() - 1);
        return last;
    }

    private void startString(char delimiter) {
        mode = Mode.STRING;
        quote = delimiter;
    }

    private void literal(char before, char c) {
        if (before == '\\') {
            undecided = c == '\r' ? before : 0;
        } else if (c == '\\' || (c == '$' && inTemplateLiteral())) {
            undecided = c;
        } else if (before == '$' && c == '{') {
            open.append(SUBSTITUTION);
            endLiteral(true);
        } else if (c == '\n' && !inTemplateLiteral()) {
            endLiteral(true);
        } else if (mode == Mode.STRING ? c == quote : mode == Mode.REGEX && c == '/') {
            endLiteral(false);
        } else if (mode != Mode.STRING && (c == '[' || c == ']')) {
            mode = c == '[' ? Mode.REGEX_CLASS : Mode.REGEX;
        }
    }

    private void endLiteral(boolean operandFollows) {
        mode = Mode.CODE;
        quote = 0;
        operandExpected = operandFollows;
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029';
    }
}
