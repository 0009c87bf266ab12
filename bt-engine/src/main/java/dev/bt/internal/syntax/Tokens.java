package dev.bt.internal.syntax;

import java.util.List;

/** The parser's place in the tokens of one unit, and the errors that point there. */
final class Tokens {
    private static final int MAX_NESTING = 500;

    private final Excerpt excerpt;
    private final List<Token> tokens;

    /** For each {@code (}, the index of its {@code )}, or 0 if it has none. */
    private final int[] closers;

    private int index;
    private int nesting;
    private int statementStart;

    Tokens(Excerpt excerpt, int from, int to, int nesting) {
        this.excerpt = excerpt;
        this.tokens = Lexer.scan(excerpt, from, to);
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

    Excerpt excerpt() {
        return excerpt;
    }

    Token peek() {
        return tokens.get(index);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(index + ahead, tokens.size() - 1));
    }

    Token previous() {
        return tokens.get(Math.max(0, index - 1));
    }

    boolean at(TokenKind kind) {
        return peek().is(kind);
    }

    /** Whether a parenthesis opens here and a token of this kind follows its partner. */
    boolean atParenthesesBefore(TokenKind kind) {
        return closers[index] != 0 && tokens.get(closers[index] + 1).is(kind);
    }

    Token next() {
        Token token = peek();
        index = Math.min(index + 1, tokens.size() - 1);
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
            throw expected(wanted);
        }
        return next();
    }

    /** Takes the brace that opens a block, which may stand on a later line only after an expression. */
    Token openBrace(boolean afterExpression) {
        if (afterExpression) {
            skipSemicolons();
        } else if (at(TokenKind.OPEN_BRACE) && peek().startsLine()) {
            throw error(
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
        boolean found = tokens.get(after).is(kind);
        if (found) {
            index = after + 1;
        }
        return found;
    }

    private int afterSeparators() {
        int after = index;
        while (tokens.get(after).is(TokenKind.SEMICOLON) || tokens.get(after).is(TokenKind.COMMA)) {
            after++;
        }
        return after;
    }

    /** Moves to the next item of the list that {@code opener} began, or takes its closing token and gives false. */
    boolean hasItem(Token opener, TokenKind closer) {
        skipSemicolons();
        if (at(TokenKind.COMMA) && previous().start() == opener.start() && !opener.is(TokenKind.OPEN_BRACE)) {
            throw error(peek().at(), "a list cannot start with ','");
        }
        skipSeparators();
        if (accept(closer)) {
            return false;
        }
        if (at(TokenKind.END)) {
            throw error(opener.at(), "this " + opener.quoted() + " is never closed; add '" + closer.spelling + "'");
        }
        if (at(TokenKind.CLOSE_PAREN) || at(TokenKind.CLOSE_BRACKET) || at(TokenKind.CLOSE_BRACE)) {
            throw expected("'" + closer.spelling + "' to close the " + opener.quoted() + " on line "
                    + excerpt.source().line(opener.at()));
        }
        return true;
    }

    int nesting() {
        return nesting;
    }

    void descend() {
        if (++nesting > MAX_NESTING) {
            throw error(peek().at(), "the code is nested too deeply; the nesting limit is " + MAX_NESTING + " levels");
        }
    }

    void ascend() {
        nesting--;
    }

    /** Notes that a statement starts here, which is where hints look for words of other languages. */
    void startStatement() {
        statementStart = index;
    }

    /** An error that says what should stand at the current token. */
    SyntaxError expected(String wanted) {
        Token found = peek();
        if (found.is(TokenKind.INVALID)) {
            return error(found.at(), found.text());
        }
        String hint = Hints.at(tokens, statementStart, index);
        return error(
                found.at(), "expected " + wanted + ", found " + found.quoted() + (hint == null ? "" : "; " + hint));
    }

    SyntaxError error(int at, String reason) {
        return excerpt.source().error(at, reason);
    }
}
