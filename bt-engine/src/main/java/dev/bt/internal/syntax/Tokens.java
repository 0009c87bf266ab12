package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The parser's place in the tokens of one unit, and the errors found so far. After an error that loses the place, the
 * code seems to end there: each construct under way finishes with what it has, until a list finds where to resume.
 */
final class Tokens {
    /** Past this many, further errors would more likely bury the cause than help. */
    static final int MOST_ERRORS = 100;

    static final int MAX_NESTING = 500;
    static final String TOO_DEEP = "the code is nested too deeply; the nesting limit is " + MAX_NESTING + " levels";

    private final Excerpt excerpt;
    private final Lexer lexer;
    private final List<Token> tokens;

    /** For each {@code (}, the index of its {@code )}, or 0 if it has none. */
    private final int[] closers;

    private final List<SyntaxError> errors = new ArrayList<>();

    /** The end that the parser sees in place of all tokens while it has lost its place. */
    private @Nullable Token seemingEnd;

    private @Nullable Recovery recovery;
    private int index;
    private int nesting;
    private boolean isTooDeep;
    private int statementStart;

    Tokens(Excerpt excerpt, int from, int to, int nesting) {
        this.excerpt = excerpt;
        this.lexer = new Lexer(excerpt, from, to);
        this.tokens = lexer.scan();
        this.closers = pairParentheses(tokens);
        this.nesting = nesting;
    }

    private static int[] pairParentheses(List<Token> tokens) {
        int[] closers = new int[tokens.size()];
        int[] open = new int[tokens.size()];
        int depth = 0;
        for (int i = 0; i < closers.length; i++) {
            if (tokens.get(i).is(TokenKind.OPEN_PAREN)) {
                open[depth++] = i;
            } else if (tokens.get(i).is(TokenKind.CLOSE_PAREN) && depth > 0) {
                closers[open[--depth]] = i;
            }
        }
        return closers;
    }

    /** The decoded content of a backtick string. */
    Excerpt contentOf(Token string) {
        return excerpt.unquote(string.start(), string.end(), lexer.stringsNestedIn(string));
    }

    Token peek() {
        return seemingEnd != null ? seemingEnd : tokens.get(index);
    }

    Token peek(int ahead) {
        return seemingEnd != null ? seemingEnd : tokens.get(Math.min(index + ahead, tokens.size() - 1));
    }

    Token previous() {
        return tokens.get(Math.max(0, index - 1));
    }

    /** The span from this token to the last one taken. */
    Span spanFrom(Token first) {
        return spanFrom(first, first.at());
    }

    Span spanFrom(Token first, int at) {
        int end = takenEnd();
        return new Span(Math.min(first.at(), end), Math.min(at, end), end);
    }

    private int takenEnd() {
        return index == 0 ? tokens.get(0).at() : previous().endAt();
    }

    boolean at(TokenKind kind) {
        return peek().is(kind);
    }

    /** Whether a parenthesis opens here and a token of this kind follows its partner. */
    boolean atParenthesesBefore(TokenKind kind) {
        return seemingEnd == null
                && closers[index] != 0
                && tokens.get(closers[index] + 1).is(kind);
    }

    Token next() {
        Token token = peek();
        if (!token.is(TokenKind.END)) {
            index++;
        }
        return token;
    }

    boolean accept(TokenKind kind) {
        boolean found = at(kind);
        if (found) {
            next();
        }
        return found;
    }

    Token expect(TokenKind kind, String wanted) {
        if (!at(kind)) {
            expected(wanted);
        }
        return next();
    }

    /** Takes the brace that opens a block, which may stand on a later line only after an expression. */
    Token openBrace(boolean afterExpression) {
        if (afterExpression) {
            skipSemicolons();
        } else if (at(TokenKind.OPEN_BRACE) && peek().startsLine()) {
            report(
                    peek().at(),
                    "this '{' must be on the same line as the " + previous().quoted() + " before it");
        }
        return expect(TokenKind.OPEN_BRACE, "'{' to start a block");
    }

    void skipSemicolons() {
        while (at(TokenKind.SEMICOLON)) {
            next();
        }
    }

    void skipSeparators() {
        index = afterSeparators();
    }

    /** Takes a token of this kind if only separators come before it. */
    boolean acceptAfterSeparators(TokenKind kind) {
        int after = afterSeparators();
        boolean found = seemingEnd == null && tokens.get(after).is(kind);
        if (found) {
            index = after + 1;
        }
        return found;
    }

    private int afterSeparators() {
        int after = index;
        while (seemingEnd == null
                && (tokens.get(after).is(TokenKind.SEMICOLON)
                        || tokens.get(after).is(TokenKind.COMMA))) {
            after++;
        }
        return after;
    }

    /** Moves to the next statement of the unit, or gives false at its end. */
    boolean hasStatement() {
        if (mayResume()) {
            resumeAt(recovery().nextStatement(index));
        }
        skipSeparators();
        return !at(TokenKind.END);
    }

    /** Moves to the next item of the list that {@code opener} began, or takes its closing token and gives false. */
    boolean hasItem(Token opener, TokenKind closer) {
        while (seemingEnd == null || (mayResume() && resumeAt(recovery().nextItem(index, opener)))) {
            skipSemicolons();
            if (at(TokenKind.COMMA) && previous().start() == opener.start() && !opener.is(TokenKind.OPEN_BRACE)) {
                report(peek().at(), "a list cannot start with ','");
            }
            skipSeparators();
            if (accept(closer)) {
                return false;
            }
            if (at(TokenKind.END)) {
                fail(opener.at(), "this " + opener.quoted() + " is never closed; add '" + closer.spelling + "'");
            } else if (peek().kind().isCloser()) {
                expected("'" + closer.spelling + "' to close the " + opener.quoted() + " on line "
                        + excerpt.source().line(opener.at()));
            } else {
                return true;
            }
        }
        return false;
    }

    private boolean mayResume() {
        return seemingEnd != null && !isTooDeep && errors.size() < MOST_ERRORS;
    }

    private Recovery recovery() {
        if (recovery == null) {
            recovery = new Recovery(tokens);
        }
        return recovery;
    }

    private boolean resumeAt(int found) {
        if (found != Recovery.NOWHERE) {
            index = found;
            seemingEnd = null;
        }
        return seemingEnd == null;
    }

    int nesting() {
        return nesting;
    }

    void descend() {
        if (++nesting > MAX_NESTING) {
            fail(peek().at(), TOO_DEEP);
            isTooDeep = true;
        }
    }

    void ascend() {
        nesting--;
    }

    /** Notes that a statement starts here, which is where hints look for words of other languages. */
    void startStatement() {
        statementStart = index;
    }

    /** Fails with an error that says what should stand at the current token. */
    void expected(String wanted) {
        if (seemingEnd != null) {
            return;
        }
        Token found = peek();
        if (found.is(TokenKind.INVALID)) {
            fail(found.at(), found.text());
            return;
        }
        String hint = Hints.at(tokens, statementStart, index);
        fail(found.at(), "expected " + wanted + ", found " + found.quoted() + (hint == null ? "" : "; " + hint));
    }

    /** Notes an error after which the parser does not know what it is reading. */
    void fail(int at, String reason) {
        report(at, reason);
        seemingEnd = new Token(TokenKind.END, "", index, 0, 0, takenEnd(), takenEnd(), false);
    }

    /** Notes an error that the parser can read past. */
    void report(int at, String reason) {
        boolean repeats = !errors.isEmpty() && errors.get(errors.size() - 1).at() == at;
        if (seemingEnd == null && !repeats && errors.size() < MOST_ERRORS) {
            errors.add(excerpt.source().error(at, reason));
        }
    }

    /** The errors in the order in which they were found. */
    List<SyntaxError> errors() {
        return errors;
    }
}
