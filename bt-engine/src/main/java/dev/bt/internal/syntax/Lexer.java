package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Cuts a range of an excerpt into tokens. */
final class Lexer {
    private static final String BEFORE_REGEX = "([{=:,?!&|;\n";
    private static final String SINGLE_OPERATORS = "()[]{},;:~";
    private static final int LONGEST_OPERATOR = 3;

    private final Excerpt excerpt;
    private final String text;
    private final int from;
    private final int to;
    private final List<Token> tokens = new ArrayList<>();
    private final TemplateScanner templates;

    /** By the index of a backtick string's token, the strings in its tags, if there are any. */
    private final Map<Integer, List<TemplateScanner.Range>> nestedStrings = new HashMap<>();

    private int invalidTokens;
    private int position;
    private int start;
    private boolean startsLine;

    Lexer(Excerpt excerpt, int from, int to) {
        this.excerpt = excerpt;
        this.text = excerpt.text();
        this.from = from;
        this.to = to;
        this.position = from;
        this.templates = new TemplateScanner(text, to);
    }

    /** The tokens of the range. The last one is {@code END}, which comes early in text that is plainly not code. */
    List<Token> scan() {
        Token token;
        do {
            token = invalidTokens < Tokens.MOST_ERRORS ? next() : token(TokenKind.END, "");
            tokens.add(token);
        } while (!token.is(TokenKind.END));
        return tokens;
    }

    List<TemplateScanner.Range> stringsNestedIn(Token string) {
        return nestedStrings.getOrDefault(string.index(), List.of());
    }

    static boolean regexMayFollow(char c) {
        return BEFORE_REGEX.indexOf(c) >= 0;
    }

    static boolean isSpace(char c) {
        if (c < 0x80) {
            return c == ' ' || (c >= '\t' && c <= '\r');
        }
        return Character.isSpaceChar(c) || c == '\u0085' || c == '\uFEFF';
    }

    private Token next() {
        int previousEnd = position;
        startsLine = false;
        while (position < to) {
            start = position;
            char c = text.charAt(position);
            if (isSpace(c)) {
                startsLine |= c == '\n';
                position++;
            } else if (c == '/' && charAt(position + 1) == '/') {
                while (position < to && text.charAt(position) != '\n') {
                    position++;
                }
            } else if (c == '/' && charAt(position + 1) == '*') {
                if (!skipBlockComment()) {
                    return invalid("this comment is never closed; end it with '*/'");
                }
            } else {
                return tokenStartingWith(c);
            }
        }
        // An error at the end is best shown right after the last token, not on a blank line below it.
        start = previousEnd;
        return token(TokenKind.END, "");
    }

    private boolean skipBlockComment() {
        for (position += 2; position < to; position++) {
            if (text.charAt(position) == '*' && charAt(position + 1) == '/') {
                position += 2;
                return true;
            }
        }
        return false;
    }

    private Token tokenStartingWith(char c) {
        if (isDigit(c)) {
            return number();
        }
        if (c == '`') {
            return backtickString();
        }
        if (c == '\'' || c == '"') {
            return string(c);
        }
        if (c == '/' && charAt(position + 1) != '=' && regexMayStart()) {
            return regex();
        }
        return isNameStart(text.codePointAt(position)) ? word() : operator(c);
    }

    private Token word() {
        while (position < to && isNamePart(text.codePointAt(position))) {
            position += Character.charCount(text.codePointAt(position));
        }
        String word = text.substring(start, position);
        TokenKind keyword = TokenKind.spelled(word);
        return token(keyword == null ? TokenKind.NAME : keyword, word);
    }

    private Token number() {
        skipDigits();
        boolean fraction = charAt(position) == '.' && isDigit(charAt(position + 1));
        if (fraction) {
            position++;
            skipDigits();
        }
        boolean exponent = skipExponent();
        return token(fraction || exponent ? TokenKind.FLOAT : TokenKind.INT, text.substring(start, position));
    }

    private boolean skipExponent() {
        int digits = charAt(position + 1) == '+' || charAt(position + 1) == '-' ? position + 2 : position + 1;
        if ((charAt(position) != 'e' && charAt(position) != 'E') || !isDigit(charAt(digits))) {
            return false;
        }
        position = digits;
        skipDigits();
        return true;
    }

    private void skipDigits() {
        while (isDigit(charAt(position)) || charAt(position) == '_') {
            position++;
        }
    }

    private Token string(char quote) {
        position++;
        while (position < to && text.charAt(position) != quote) {
            position += text.charAt(position) == '\\' ? 2 : 1;
        }
        if (position >= to) {
            return invalid("this string is never closed; end it with " + quote);
        }
        position++;
        return token(
                TokenKind.STRING, excerpt.unquote(start, position, List.of()).text());
    }

    private Token backtickString() {
        position = templates.stringEnd(start);
        if (position == TemplateScanner.NOT_FOUND) {
            position = to;
            return invalid("this string is never closed; end it with `");
        }
        List<TemplateScanner.Range> nested = templates.nestedStrings();
        if (!nested.isEmpty()) {
            nestedStrings.put(tokens.size(), nested);
        }
        return token(TokenKind.TEMPLATE, "");
    }

    private boolean regexMayStart() {
        int before = position - 1;
        while (before >= from && text.charAt(before) != '\n' && isSpace(text.charAt(before))) {
            before--;
        }
        return before < from || regexMayFollow(text.charAt(before)) || followsBlockWord();
    }

    /** As in <code>${#if /a/.test(s)}</code>, where the condition starts the tag's code. */
    private boolean followsBlockWord() {
        return tokens.size() == 1 && from > 0 && text.charAt(from - 1) == '#';
    }

    private Token regex() {
        position++;
        while (charAt(position) != '/') {
            if (position >= to || text.charAt(position) == '\n') {
                return invalid("this regex is never closed; end it with '/' on the same line"
                        + " (to divide across lines, put the '/' at the end of the first one)");
            }
            position += text.charAt(position) == '\\' && charAt(position + 1) != '\n' ? 2 : 1;
        }
        do {
            position++;
        } while (isAsciiLetter(charAt(position)));
        return token(TokenKind.REGEX, text.substring(start, position));
    }

    private Token operator(char first) {
        int longest = SINGLE_OPERATORS.indexOf(first) >= 0 ? 1 : LONGEST_OPERATOR;
        for (position = Math.min(to, start + longest); position > start; position--) {
            TokenKind kind = TokenKind.spelled(text.substring(start, position));
            if (kind != null) {
                return token(kind, kind.spelling);
            }
        }
        position += Character.charCount(text.codePointAt(start));
        return invalid(Hints.strayCharacter(text.codePointAt(start)));
    }

    private Token invalid(String reason) {
        invalidTokens++;
        position = Math.min(position, to);
        return token(TokenKind.INVALID, reason);
    }

    private Token token(TokenKind kind, String tokenText) {
        return new Token(
                kind,
                tokenText,
                tokens.size(),
                start,
                position,
                excerpt.offset(start),
                excerpt.offset(position),
                startsLine);
    }

    private char charAt(int index) {
        return index < to ? text.charAt(index) : 0;
    }

    private static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isAsciiLetter(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static boolean isNameStart(int c) {
        return Character.isLetter(c) || c == '_' || c == '$';
    }

    private static boolean isNamePart(int c) {
        if (isNameStart(c) || Character.isDigit(c)) {
            return true;
        }
        // Many scripts cannot spell a word without combining marks.
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
