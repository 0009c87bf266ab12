package dev.bt.internal.syntax;

/**
 * One token.
 *
 * @param text the spelling; for a quoted string its value, and for an invalid token what is wrong with it
 * @param index its position among the tokens
 * @param start the index of its first character in the excerpt
 * @param end the index after its last character
 * @param at its offset in the source
 * @param endAt the offset in the source after its last character
 * @param startsLine whether a line break separates it from the token before
 */
record Token(TokenKind kind, String text, int index, int start, int end, int at, int endAt, boolean startsLine) {
    private static final int LONGEST_QUOTE = 40;

    boolean is(TokenKind wanted) {
        return kind == wanted;
    }

    boolean isName(String word) {
        return kind == TokenKind.NAME && text.equals(word);
    }

    /** Whether it is of this kind and on the same line as the token before. */
    boolean continuesLine(TokenKind wanted) {
        return kind == wanted && !startsLine;
    }

    boolean touches(Token next) {
        return end == next.start;
    }

    /** The token as an error message names it. */
    String quoted() {
        return switch (kind) {
            case STRING -> "a string";
            case TEMPLATE -> "a backtick string";
            case REGEX -> "a regex";
            case END -> "the end of the code";
            default -> "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
        };
    }
}
