package dev.bt.internal.syntax;

import java.util.List;

/** Finds where parsing can go on after an error. It is made at the first error, so valid code never pays for it. */
final class Recovery {
    static final int NOWHERE = -1;

    private final List<Token> tokens;

    /** For each opening bracket, the index of the one that closes it, or 0 if none does. */
    private final int[] partners;

    private int lastResumed = NOWHERE;

    Recovery(List<Token> tokens) {
        this.tokens = tokens;
        this.partners = new int[tokens.size()];
        pairBrackets();
    }

    /** Braces are trusted most: one closes whatever is open within it, and no other bracket closes across it. */
    private void pairBrackets() {
        int[] open = new int[tokens.size()];
        int depth = 0;
        int braces = 0;
        for (Token token : tokens) {
            if (token.kind().isOpener()) {
                open[depth++] = token.index();
                braces += token.is(TokenKind.OPEN_BRACE) ? 1 : 0;
            } else if (token.is(TokenKind.CLOSE_BRACE) && braces > 0) {
                do {
                    depth--;
                } while (!tokens.get(open[depth]).is(TokenKind.OPEN_BRACE));
                partners[open[depth]] = token.index();
                braces--;
            } else if (depth > 0 && closes(token, tokens.get(open[depth - 1]))) {
                partners[open[--depth]] = token.index();
            }
        }
    }

    private static boolean closes(Token closer, Token opener) {
        return (closer.is(TokenKind.CLOSE_PAREN) && opener.is(TokenKind.OPEN_PAREN))
                || (closer.is(TokenKind.CLOSE_BRACKET) && opener.is(TokenKind.OPEN_BRACKET));
    }

    /** The index of the unit's next statement, or {@link #NOWHERE}. */
    int nextStatement(int from) {
        return next(from, NOWHERE, TokenKind.SEMICOLON);
    }

    /** The index of a list's next item or closer, or {@link #NOWHERE} to leave the search to the list around it. */
    int nextItem(int from, Token opener) {
        int closer = partners[opener.index()];
        if (opener.is(TokenKind.OPEN_BRACE)) {
            return next(from, closer == 0 ? NOWHERE : closer, TokenKind.SEMICOLON);
        }
        return opener.kind().isOpener() && closer >= from && closer != 0
                ? next(from, closer, TokenKind.COMMA)
                : NOWHERE;
    }

    private int next(int from, int closer, TokenKind separator) {
        for (int i = from; !tokens.get(i).is(TokenKind.END); i = Math.max(i, partners[i]) + 1) {
            Token token = tokens.get(i);
            boolean isSeparated =
                    token.startsLine() || (i > 0 && tokens.get(i - 1).is(separator));
            // Never resuming twice at one token is what makes the parser end.
            if (i > lastResumed && (i == closer || (isSeparated && mayStartItem(token.kind())))) {
                lastResumed = i;
                return i;
            }
        }
        return NOWHERE;
    }

    /** What continues a damaged item is skipped with it, since it would only give further errors. */
    private static boolean mayStartItem(TokenKind kind) {
        return switch (kind) {
            case ELSE, ELSEIF, CATCH, DOT, QUESTION, COLON, OPEN_BRACE -> false;
            default -> !kind.isCloser() && kind.precedence < 0 && !kind.isAssignment();
        };
    }
}
