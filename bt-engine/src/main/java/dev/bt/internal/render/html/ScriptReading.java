package dev.bt.internal.render.html;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One way to read JavaScript, just far enough to know whether a point is in code, a string, a regex or a comment. */
final class ScriptReading {
    private enum Mode {
        CODE,
        STRING,
        REGEX,
        REGEX_CLASS,
        LINE_COMMENT,
        BLOCK_COMMENT
    }

    /** What a slash would begin. */
    private enum Slash {
        REGEX,
        DIVISION,
        /** After what may end a declaration, as in {@code let a}, where a new line may begin a statement. */
        DIVISION_ON_THIS_LINE,
        /** Only a full parser could tell. */
        EITHER
    }

    /** What the last token makes of the next. */
    private enum Next {
        ANY,
        CONDITION,
        PROPERTY,
        DECLARED
    }

    private static final Set<String> BEFORE_OPERAND = Set.of(
            "break case continue debugger default delete do else extends in instanceof new return throw typeof void"
                    .split(" "));
    private static final Set<String> KEYWORD_OR_NAME = Set.of("await", "of", "yield");
    private static final Set<String> BEFORE_CONDITION = Set.of("for", "if", "while", "with");
    private static final Set<String> BEFORE_DECLARED = Set.of("break", "continue", "from", "import", "let", "var");
    private static final int LONGER_THAN_KEYWORDS = 11;

    /** Starts a line comment, but not in a module. */
    private static final String HTML_COMMENT = "<!--";

    /** Starts a line comment where it is first on its line. */
    private static final String HTML_COMMENT_END = "-->";

    /** In {@link #open}: the parenthesis of a condition, after whose end a statement begins. */
    private static final char CONDITION = 'c';

    /** In {@link #open}: the brace of a substitution, after whose end the template literal goes on. */
    private static final char SUBSTITUTION = '$';

    private Mode mode = Mode.CODE;
    private char quote;

    /** The last character if the next one decides its meaning, else 0. */
    private char undecided;

    private Slash slash = Slash.REGEX;
    private Slash afterIncrement = Slash.REGEX;
    private Next next = Next.ANY;
    private boolean firstOnLine = true;
    private boolean invalid;

    /** The last characters, while they could become one of the HTML-like comment marks. */
    private String commentMark = "";

    private final StringBuilder word = new StringBuilder();
    private final StringBuilder open = new StringBuilder();

    ScriptReading copy() {
        ScriptReading copy = new ScriptReading();
        copy.mode = mode;
        copy.quote = quote;
        copy.undecided = undecided;
        copy.slash = slash;
        copy.afterIncrement = afterIncrement;
        copy.next = next;
        copy.firstOnLine = firstOnLine;
        copy.invalid = invalid;
        copy.commentMark = commentMark;
        copy.word.append(word);
        copy.open.append(open);
        return copy;
    }

    String describe() {
        return mode.name()
                + quote
                + undecided
                + slash
                + afterIncrement
                + next
                + (firstOnLine ? 'f' : '-')
                + (invalid ? 'x' : '-')
                + commentMark
                + ' '
                + word
                + ' '
                + open
                + ' ';
    }

    Place place() {
        if (mode == Mode.CODE && undecided == '/' && slash == Slash.EITHER) {
            return Place.UNSURE_SCRIPT;
        }
        return switch (mode) {
            case CODE -> startsRegex() ? Place.SCRIPT_PATTERN : Place.SCRIPT;
            case STRING -> Place.SCRIPT_STRING;
            default -> Place.SCRIPT_PATTERN;
        };
    }

    boolean startsRegex() {
        return mode == Mode.CODE && undecided == '/' && slash == Slash.REGEX;
    }

    boolean followsMinus() {
        return undecided == '-';
    }

    boolean inTemplateLiteral() {
        return mode == Mode.STRING && quote == '`';
    }

    /** Whether a string or regex ran into the end of its line, so that a browser that read this way would run nothing. */
    boolean isInvalid() {
        return invalid;
    }

    /** Takes the next character. If that can be read in two ways, gives the other reading. */
    @Nullable
    ScriptReading step(char c) {
        if (mode == Mode.CODE && undecided == '/' && slash == Slash.EITHER && c != '/' && c != '*') {
            ScriptReading other = copy();
            other.slash = Slash.REGEX;
            other.take(c);
            slash = Slash.DIVISION;
            take(c);
            return other;
        }
        take(c);
        if (!commentMark.equals(HTML_COMMENT)) {
            return null;
        }
        commentMark = "";
        ScriptReading inModule = copy();
        startMarkedComment();
        return inModule;
    }

    private void take(char c) {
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
        if (endsLine(c) && (mode == Mode.CODE || mode == Mode.BLOCK_COMMENT)) {
            firstOnLine = true;
            slash = slash == Slash.DIVISION_ON_THIS_LINE ? Slash.EITHER : slash;
        }
    }

    private void code(char before, char c) {
        if (before == '/') {
            if (c == '/' || c == '*') {
                mode = c == '/' ? Mode.LINE_COMMENT : Mode.BLOCK_COMMENT;
                return;
            }
            firstOnLine = false;
            next = Next.ANY;
            if (slash == Slash.REGEX) {
                mode = Mode.REGEX;
                literal((char) 0, c);
                return;
            }
            slash = Slash.REGEX;
        }
        followCommentMark(c);
        if (commentMark.equals(HTML_COMMENT_END) || (c == '!' && "#".contentEquals(word))) {
            startMarkedComment();
        } else if (isSpace(c)) {
            endWord();
        } else if (isInWord(c)) {
            word.append(c).setLength(Math.min(word.length(), LONGER_THAN_KEYWORDS));
            firstOnLine = false;
        } else {
            endWord();
            punctuation(before, c);
        }
    }

    private void followCommentMark(char c) {
        if (c == '<' || (c == '-' && firstOnLine)) {
            commentMark = String.valueOf(c);
        } else if (!commentMark.isEmpty()) {
            String mark = commentMark + c;
            commentMark = HTML_COMMENT.startsWith(mark) || HTML_COMMENT_END.startsWith(mark) ? mark : "";
        }
    }

    private void startMarkedComment() {
        mode = Mode.LINE_COMMENT;
        undecided = 0;
        commentMark = "";
        word.setLength(0);
        // The mark was read as operators until now, which hid the token before it.
        slash = Slash.EITHER;
    }

    private boolean isInWord(char c) {
        boolean inNumber = c == '.' && !word.isEmpty() && Character.isDigit(word.charAt(0));
        return c >= 0x80 || Character.isLetterOrDigit(c) || "_$#\\".indexOf(c) >= 0 || inNumber;
    }

    private void endWord() {
        if (word.isEmpty()) {
            return;
        }
        String text = next == Next.PROPERTY ? "" : word.toString();
        word.setLength(0);
        if (BEFORE_OPERAND.contains(text)) {
            slash = Slash.REGEX;
        } else {
            slash = KEYWORD_OR_NAME.contains(text) ? Slash.EITHER : afterOperand();
        }
        if (BEFORE_CONDITION.contains(text) || (next == Next.CONDITION && text.equals("await"))) {
            next = Next.CONDITION;
        } else {
            next = BEFORE_DECLARED.contains(text) ? Next.DECLARED : Next.ANY;
        }
    }

    private Slash afterOperand() {
        return next == Next.DECLARED ? Slash.DIVISION_ON_THIS_LINE : Slash.DIVISION;
    }

    private void punctuation(char before, char c) {
        if (c == '/') {
            undecided = c;
            return;
        }
        Slash after = Slash.REGEX;
        switch (c) {
            case '\'', '"', '`' -> {
                after = afterOperand();
                startString(c);
            }
            case '(' -> open.append(next == Next.CONDITION ? CONDITION : c);
            case '{' -> open.append(c);
            case ')' -> after = close() == CONDITION ? Slash.REGEX : Slash.DIVISION;
            case ']' -> after = Slash.DIVISION;
            case '}' -> {
                if (close() == SUBSTITUTION) {
                    after = Slash.DIVISION;
                    startString('`');
                } else {
                    after = Slash.EITHER;
                }
            }
            case '+', '-' -> {
                after = before == c ? afterIncrement : after;
                undecided = before == c ? 0 : c;
            }
            case '.' -> undecided = c;
            default -> {}
        }
        // An increment leaves an operand complete if it follows one on the same line, else one is still to come.
        afterIncrement = (undecided == '+' || undecided == '-') && !firstOnLine ? slash : Slash.REGEX;
        slash = after;
        next = c == '.' && before != '.' ? Next.PROPERTY : c == ',' ? Next.DECLARED : Next.ANY;
        firstOnLine = false;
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
        if (before == '\\' || (before == '\r' && c == '\n')) {
            undecided = c == '\r' ? c : 0;
        } else if (c == '\\' || (c == '$' && inTemplateLiteral())) {
            undecided = c;
        } else if (before == '$' && c == '{') {
            open.append(SUBSTITUTION);
            endLiteral(Slash.REGEX);
        } else if ((c == '\n' || c == '\r') && !inTemplateLiteral()) {
            invalid = true;
            endLiteral(Slash.REGEX);
        } else if (mode == Mode.STRING) {
            if (c == quote) {
                endLiteral(slash);
            }
        } else if (mode == Mode.REGEX && c == '/') {
            endLiteral(Slash.DIVISION);
        } else if (c == '[' || c == ']') {
            mode = c == '[' ? Mode.REGEX_CLASS : Mode.REGEX;
        }
    }

    private void endLiteral(Slash after) {
        mode = Mode.CODE;
        quote = 0;
        slash = after;
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff';
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029';
    }
}
