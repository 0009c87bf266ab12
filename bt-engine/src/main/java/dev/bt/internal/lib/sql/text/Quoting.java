package dev.bt.internal.lib.sql.text;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a kind of database writes strings, quoted names and comments. */
public enum Quoting {
    STANDARD,
    MYSQL,
    POSTGRES,
    SQLITE;

    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");

    /** The text in upper case and at its own length, with comments turned to spaces and anything quoted to quotes. */
    public String codeOf(String text) {
        char[] code = text.toCharArray();
        int at = 0;
        while (at < code.length) {
            int quoteEnd = endOfQuote(text, at);
            int end = quoteEnd > at ? quoteEnd : endOfComment(text, at);
            char c = code[at];
            if (end > at) {
                Arrays.fill(code, at, end, quoteEnd > at ? '"' : ' ');
                at = end;
            } else if (this == POSTGRES && text.startsWith("??", at)) {
                // The driver's way to write a question mark that is an operator.
                code[at++] = '~';
                code[at++] = '~';
            } else {
                code[at++] = c >= 'a' && c <= 'z' ? Character.toUpperCase(c) : c;
            }
        }
        return new String(code);
    }

    /** Gives {@code start} if no quote starts there. */
    private int endOfQuote(String text, int start) {
        char c = text.charAt(start);
        return switch (c) {
            case '\'' -> endOfString(text, start, this == MYSQL || (this == POSTGRES && followsE(text, start)));
            case '"' -> endOfString(text, start, this == MYSQL);
            case '`' -> this == POSTGRES ? start : past("`", text, start + 1);
            case '[' -> this == SQLITE ? past("]", text, start + 1) : start;
            case '$' -> this == POSTGRES || this == STANDARD ? endOfDollarQuote(text, start) : start;
            default -> start;
        };
    }

    private static boolean followsE(String text, int quote) {
        return quote > 0 && Character.toUpperCase(text.charAt(quote - 1)) == 'E' && !followsWord(text, quote - 1);
    }

    private static boolean followsWord(String text, int at) {
        return at > 0 && Character.isJavaIdentifierPart(text.charAt(at - 1));
    }

    private static int endOfString(String text, int start, boolean hasEscapes) {
        char quote = text.charAt(start);
        for (int at = start + 1; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == quote && (at + 1 == text.length() || text.charAt(at + 1) != quote)) {
                return at + 1;
            } else if (c == quote || (c == '\\' && hasEscapes)) {
                at++;
            }
        }
        return text.length();
    }

    private static int endOfDollarQuote(String text, int start) {
        Matcher tag = DOLLAR_QUOTE.matcher(text).region(start, text.length());
        return !followsWord(text, start) && tag.lookingAt() ? past(tag.group(), text, tag.end()) : start;
    }

    /** Gives {@code start} if no comment starts there. MySQL runs those that open with an exclamation mark. */
    private int endOfComment(String text, int start) {
        char c = text.charAt(start);
        if (c == '/' && text.startsWith("/*", start)) {
            if (this == MYSQL && (text.startsWith("!", start + 2) || text.startsWith("M!", start + 2))) {
                return start;
            }
            return this == MYSQL || this == SQLITE ? past("*/", text, start + 2) : endOfNestedComment(text, start);
        }
        boolean hasDashes = c == '-'
                && text.startsWith("--", start)
                && (this != MYSQL || start + 2 == text.length() || text.charAt(start + 2) <= ' ');
        return hasDashes || (c == '#' && this == MYSQL) ? past("\n", text, start) : start;
    }

    private static int endOfNestedComment(String text, int start) {
        int at = start + 2;
        for (int depth = 1; depth > 0 && at < text.length(); ) {
            int step = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += step;
            at += step == 0 ? 1 : 2;
        }
        return at;
    }

    private static int past(String closer, String text, int from) {
        int end = text.indexOf(closer, from);
        return end < 0 ? text.length() : end + closer.length();
    }
}
