package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where tags and backtick strings end, which each depends on the other. It knows just enough of the language to
 * pass over the braces and backticks in strings, comments and regexes.
 */
final class TemplateScanner {
    static final String OPEN = "${";
    static final int NOT_FOUND = -1;

    /** The names, besides keywords, that an operand may follow. */
    private static final Set<String> BEFORE_OPERAND = Set.of("html", "echo", "include", "include_once");

    /** The indexes from {@code start} up to {@code end}. */
    record Range(int start, int end) {}

    private final String text;
    private final int limit;
    private int position;
    private int depth;

    /** How far a failed search has read. No search begins before it, which keeps the time linear. */
    private int failedAt;

    /** The backtick strings that stand unescaped in the tags of the string being scanned. */
    private final List<Range> nested = new ArrayList<>();

    /** Whether the character last taken was written with a backslash. */
    private boolean wasEscaped;

    TemplateScanner(String text, int limit) {
        this.text = text;
        this.limit = limit;
    }

    /** The index of the brace that ends the tag whose code starts here, in text that has no escapes. */
    int tagClose(int code) {
        position = code;
        if (code > failedAt && skipTag(false)) {
            return position - 1;
        }
        failedAt = Math.max(failedAt, position);
        return NOT_FOUND;
    }

    /** The index after the backtick string that starts here. If a tag in it has no end, the first backtick ends it. */
    int stringEnd(int start) {
        nested.clear();
        position = start + 1;
        if (start >= failedAt && skipString()) {
            return position;
        }
        failedAt = Math.max(failedAt, position);
        nested.clear();
        position = start + 1;
        return skipQuoted('`', false) ? position : NOT_FOUND;
    }

    /** The parts of the last string that are strings themselves, and so decode their own escapes. */
    List<Range> nestedStrings() {
        return nested.isEmpty() ? List.of() : List.copyOf(nested);
    }

    /** The word after the {@code #} of a block tag whose code starts here, or null for any other tag. */
    @Nullable
    Range blockWord(int code) {
        int mark = afterSpace(code);
        if (charAt(mark) != '#') {
            return null;
        }
        int end = mark + 1;
        while (Character.isJavaIdentifierPart(charAt(end)) && end < limit) {
            end++;
        }
        return new Range(mark + 1, end);
    }

    /** The index after a tag that starts here and is only this block word, or {@link #NOT_FOUND}. */
    int afterBareTag(int open, String word) {
        Range found = text.startsWith(OPEN, open) ? blockWord(open + OPEN.length()) : null;
        if (found == null || found.end - found.start != word.length() || !text.startsWith(word, found.start)) {
            return NOT_FOUND;
        }
        int close = afterSpace(found.end);
        return charAt(close) == '}' ? close + 1 : NOT_FOUND;
    }

    /** Whether the brace here is followed by a {@code $} that does not begin another tag. */
    boolean hasDollarAfter(int brace) {
        return charAt(brace + 1) == '$' && charAt(brace + 2) != '{';
    }

    private boolean skipString() {
        boolean isRaw = false;
        while (position < limit) {
            int at = position;
            char c = take(true);
            if (c == '`' && !wasEscaped) {
                return true;
            }
            if (c == '$' && charAt(position) == '{') {
                if (isRaw || afterBareTag(at, "raw") != NOT_FOUND) {
                    isRaw = afterBareTag(at, "end") == NOT_FOUND;
                } else {
                    position++;
                    if (!skipTag(true)) {
                        return false;
                    }
                }
            }
        }
        return false;
    }

    /** @param decodes whether the tag lies in a backtick string, whose escapes count as what they stand for */
    private boolean skipTag(boolean decodes) {
        Range word = blockWord(position);
        position = word == null ? position : word.end;
        int braces = 0;
        boolean isFirstLine = true;
        char previous = '\n';
        int previousEnd = position;
        while (position < limit) {
            char c = take(decodes);
            char next = charAt(position);
            if (c == '}' && (braces-- == 0 || (word == null && hasDollarAfter(position - 1)))) {
                return true;
            } else if (c == '{') {
                braces++;
            } else if (c == '$' && next == '{') {
                position--;
                return false;
            } else if (c == '`' && !wasEscaped) {
                if ((decodes && !operandMayFollow(previous, previousEnd)) || !skipNestedString()) {
                    return false;
                }
            } else if (c == '\'' || c == '"' || c == '`') {
                if (!skipQuoted(c, decodes)) {
                    return false;
                }
            } else if (c == '/' && (next == '/' || next == '*')) {
                if (next == '*') {
                    int end = text.indexOf("*/", position + 1);
                    position = end < 0 ? limit : Math.min(limit, end + 2);
                } else if (lineCommentEndsTag(decodes, isFirstLine && braces == 0)) {
                    return true;
                } else {
                    isFirstLine = false;
                    previous = '\n';
                }
                continue;
            } else if (c == '/' && next != '=' && Lexer.regexMayFollow(previous)) {
                skipRegex(decodes);
            }
            isFirstLine &= c != '\n';
            if (c == '\n' || !Lexer.isSpace(c)) {
                previous = c;
                previousEnd = position;
            }
        }
        return false;
    }

    /** Where no operand can stand, a backtick ends the string around a tag that was left open. */
    private boolean operandMayFollow(char previous, int previousEnd) {
        if (!Character.isLetterOrDigit(previous)) {
            return ")]}'\"`".indexOf(previous) < 0;
        }
        int start = previousEnd;
        while (Character.isLetterOrDigit(text.charAt(start - 1)) || text.charAt(start - 1) == '_') {
            start--;
        }
        String word = text.substring(text.charAt(start - 1) == '\\' ? start + 1 : start, previousEnd);
        return TokenKind.spelled(word) != null || BEFORE_OPERAND.contains(word);
    }

    private boolean skipNestedString() {
        int start = position - 1;
        depth++;
        boolean isClosed = depth < Tokens.MAX_NESTING && skipString();
        if (--depth == 0) {
            nested.add(new Range(start, position));
        }
        return isClosed;
    }

    private boolean skipQuoted(char quote, boolean decodes) {
        while (position < limit) {
            char c = take(decodes);
            if (c == quote) {
                return true;
            }
            if (c == '\\' && position < limit) {
                take(decodes);
            }
        }
        return false;
    }

    private void skipRegex(boolean decodes) {
        char c = 0;
        while (c != '/' && c != '\n' && position < limit) {
            c = take(decodes);
            if (c == '\\' && position < limit) {
                take(decodes);
            }
        }
    }

    /** @param isShortTag whether the tag is one line so far, so that a brace with no partner can only be its end */
    private boolean lineCommentEndsTag(boolean decodes, boolean isShortTag) {
        int braces = 0;
        char c = 0;
        while (c != '\n' && position < limit) {
            c = take(decodes);
            braces += c == '{' ? 1 : 0;
            if (c == '}' && ((braces-- == 0 && isShortTag) || hasDollarAfter(position - 1))) {
                return true;
            }
        }
        return false;
    }

    private char take(boolean decodes) {
        char c = text.charAt(position++);
        char decoded = decodes && c == '\\' ? Excerpt.unescape(charAt(position)) : 0;
        wasEscaped = decoded != 0;
        if (!wasEscaped) {
            return c;
        }
        position++;
        return decoded;
    }

    private int afterSpace(int from) {
        int index = from;
        while (Lexer.isSpace(charAt(index))) {
            index++;
        }
        return index;
    }

    private char charAt(int index) {
        return index < limit ? text.charAt(index) : 0;
    }
}
