package dev.bt.internal.syntax;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Advice for errors that come from the habits of JavaScript and PHP. */
final class Hints {
    /** How far back a hint looks. It keeps the cost of an error independent of the length of the line. */
    private static final int REACH = 24;

    private Hints() {}

    static String strayCharacter(int c) {
        String code = String.format(Locale.ROOT, "U+%04X", c);
        boolean visible = !Character.isISOControl(c) && Character.getType(c) != Character.FORMAT;
        String found = "unexpected character " + (visible ? "'" + Character.toString(c) + "' (" + code + ")" : code);
        return switch (c) {
            case '#' -> found + "; a comment starts with '//'";
            case '\u2018', '\u2019', '\u201C', '\u201D' -> found + "; a string needs straight quotes";
            default -> found + "; remove it, or put it in a string";
        };
    }

    /** Advice for an error at the token with this index, in the statement that starts at the other. */
    static @Nullable String at(List<Token> tokens, int statementStart, int index) {
        int lineStart = statementStart;
        while (lineStart > 0 && !tokens.get(lineStart).startsLine() && statementStart - lineStart < REACH) {
            lineStart--;
        }
        for (int i = lineStart; i <= Math.min(index, statementStart + REACH); i++) {
            boolean property = i > 0 && tokens.get(i - 1).is(TokenKind.DOT);
            String hint = tokens.get(i).is(TokenKind.NAME) && !property
                    ? forWord(tokens.get(i).text())
                    : null;
            if (hint != null) {
                return hint;
            }
        }
        if (isKeyAfterArrow(tokens, index)) {
            return "a '{' after an arrow starts a block; to give an object, put it in parentheses: '({key: value})'";
        }
        Token found = tokens.get(index);
        String hint = index > 0 ? forPair(tokens.get(index - 1), found) : null;
        return hint != null ? hint : forToken(found, tokens.get(Math.min(index + 1, tokens.size() - 1)));
    }

    private static boolean isKeyAfterArrow(List<Token> tokens, int colon) {
        return colon >= 3
                && tokens.get(colon).is(TokenKind.COLON)
                && tokens.get(colon - 2).is(TokenKind.OPEN_BRACE)
                && (tokens.get(colon - 3).is(TokenKind.ARROW)
                        || tokens.get(colon - 3).is(TokenKind.FAT_ARROW));
    }

    private static @Nullable String forWord(String word) {
        return switch (word) {
            case "const" -> "there is no 'const': write 'let name = ...', or 'Name = ...' for a constant";
            case "var" -> "there is no 'var': write 'let name = ...'";
            case "function" -> "there is no 'function': write 'fn name(a, b) { ... }'";
            case "switch" -> "there is no 'switch': write 'match value { 1 => ..., _ => ... }'";
            case "foreach" -> "there is no 'foreach': write 'for key, value in list { ... }'";
            case "do" -> "there is no 'do': write 'loop { ... }' with a 'break'";
            case "finally" -> "there is no 'finally': write 'defer { ... }' before the work";
            case "extends" -> "classes have no inheritance";
            case "static" -> "there is no 'static': call any public method as 'Name::method()'";
            case "public", "private" -> "a member is private unless it is marked 'pub'";
            case "await" -> "'await' is a function: write 'await(task)'";
            default -> null;
        };
    }

    private static @Nullable String forPair(Token before, Token found) {
        if (before.is(TokenKind.CATCH) && found.is(TokenKind.OPEN_PAREN)) {
            return "write 'catch e { ... }' without parentheses";
        }
        if (before.is(TokenKind.LET) && !found.kind().isKeyword()) {
            return "'let' declares one name; to destructure, write '(a, b) = value'";
        }
        if (!before.touches(found)) {
            return null;
        }
        return switch (before.text() + found.text()) {
            case "?." -> "there is no '?.': a plain '.' already gives empty on missing data";
            case "??=" -> "there is no '??=': write 'a = a ?? b'";
            case "||=", "&&=", "**=" -> "write it out as 'a = a " + before.text() + " b'";
            case ">>>" -> "there is no '>>>': write '>>'";
            case ".=" -> "text is appended with '+='";
            case "<?" -> "a script needs no opening tag, and a template file starts with '# TPL'";
            default -> before.is(TokenKind.DOT) && found.is(TokenKind.INT) ? "an element is read as 'list[0]'" : null;
        };
    }

    private static @Nullable String forToken(Token found, Token next) {
        return switch (found.kind()) {
            case NEW -> "an instance is made with 'Name::new(...)'";
            case FAT_ARROW -> "an arrow function is written 'x -> ...', and an object '{key: value}'";
            case ARROW -> "a member is read with '.', and an arrow's parameters are plain names";
            case DOT -> next.is(TokenKind.INT) ? "a fraction needs a leading digit, as in '0.5'" : null;
            case DOT_DOT -> next.is(TokenKind.DOT) ? "there is no '...'" : "a range works only in 'for'";
            case SLASH -> "a regex needs parentheses here, as in '(/a+/)'";
            case PLUS -> "there is no unary '+'";
            case LESS -> "a file of markup must start with the line '# TPL'";
            case THROW -> "'throw' is a statement, so it needs a block: '{ throw ... }'";
            case ELSE, ELSEIF -> "it must follow the block of an 'if'";
            default -> null;
        };
    }
}
