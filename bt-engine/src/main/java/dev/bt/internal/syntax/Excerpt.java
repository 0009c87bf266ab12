package dev.bt.internal.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text to scan: the source itself, or the decoded content of a string in it. Tags are found after a backtick
 * string's escapes are decoded, so each character remembers where in the source it came from.
 */
final class Excerpt {
    private final Source source;
    private final String text;
    private final int @Nullable [] offsets;

    Excerpt(Source source) {
        this(source, source.text(), null);
    }

    private Excerpt(Source source, String text, int @Nullable [] offsets) {
        this.source = source;
        this.text = text;
        this.offsets = offsets;
    }

    Source source() {
        return source;
    }

    String text() {
        return text;
    }

    /** The source offset of an index in the text, or of its length. */
    int offset(int index) {
        return offsets == null ? index : offsets[index];
    }

    /**
     * The content of the string literal whose quotes are the first and last characters of the range.
     *
     * @param nested the strings within it, in order, whose escapes are left for them to decode
     */
    Excerpt unquote(int start, int end, List<TemplateScanner.Range> nested) {
        int close = end - 1;
        char[] chars = new char[close - start];
        int[] origins = new int[chars.length];
        int length = 0;
        int i = start + 1;
        int next = 0;
        while (i < close) {
            next += next < nested.size() && i >= nested.get(next).end() ? 1 : 0;
            boolean decodes = next == nested.size() || i < nested.get(next).start();
            origins[length] = offset(i);
            char c = text.charAt(i++);
            char escaped = decodes && c == '\\' ? unescape(text.charAt(i)) : 0;
            if (escaped != 0) {
                c = escaped;
                i++;
            } else if (c == '\r' && text.charAt(i) == '\n' && offsets == null) {
                // Only in the source itself is CRLF a line ending. In decoded text it was written as escapes.
                c = text.charAt(i++);
            }
            chars[length++] = c;
        }
        origins[length] = offset(close);
        return new Excerpt(source, new String(chars, 0, length), origins);
    }

    /** What a backslash and this character stand for, or 0 if they stand for themselves. */
    static char unescape(char c) {
        return switch (c) {
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case '\\', '\'', '"', '`' -> c;
            default -> 0;
        };
    }
}
