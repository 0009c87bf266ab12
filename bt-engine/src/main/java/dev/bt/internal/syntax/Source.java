package dev.bt.internal.syntax;

import dev.bt.spi.text.UrlPasswords;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The named text of one file or {@code eval} string. It turns offsets into lines and columns. */
public final class Source {
    /** How many characters of a long line a description shows on each side of the caret. */
    private static final int CONTEXT = 100;

    private static final String CLIPPED = "...";

    private final String name;
    private final String text;
    private volatile int @Nullable [] lineStarts;

    private Source(String name, String text) {
        this.name = name;
        this.text = text;
    }

    /** A source with this text, less a leading byte order mark. */
    public static Source of(String name, String text) {
        return new Source(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
    }

    /**
     * A source with the text of a file.
     *
     * @throws SyntaxError if the bytes are not UTF-8
     */
    public static Source decode(String name, byte[] utf8) {
        CharBuffer decoded = CharBuffer.allocate(utf8.length);
        boolean invalid = StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(utf8), decoded, true)
                .isError();
        String text = decoded.flip().toString();
        // A file whose lines all end in a lone CR would be one line, which a first comment would swallow whole.
        Source valid = of(name, text.indexOf('\n') < 0 ? text.replace('\r', '\n') : text);
        if (invalid) {
            throw of(name, new String(utf8, StandardCharsets.UTF_8))
                    .error(valid.text.length(), "the file is not valid UTF-8; save it with that encoding");
        }
        return valid;
    }

    public String name() {
        return name;
    }

    public String text() {
        return text;
    }

    /** The line that holds the offset, counted from 1. */
    public int line(int offset) {
        int found = Arrays.binarySearch(lineStarts(), clamp(offset));
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** The column of the offset in code points, counted from 1. */
    public int column(int offset) {
        return text.codePointCount(lineStarts()[line(offset) - 1], clamp(offset)) + 1;
    }

    /** The offset that lies so many UTF-16 units into a line, which is counted from 1; at most the line's end. */
    public int offset(int line, int units) {
        int[] starts = lineStarts();
        if (line < 1 || line > starts.length) {
            return line < 1 ? 0 : text.length();
        }
        return starts[line - 1] + Math.max(0, Math.min(units, lineEnd(line) - starts[line - 1]));
    }

    /** Three lines: the position with the message, the source line, and a caret under the offset. */
    public String describe(int offset, String message) {
        int line = line(offset);
        int lineStart = lineStarts()[line - 1];
        String written = text.substring(lineStart, lineEnd(line));
        String shown = UrlPasswords.masked(written);
        int caret = UrlPasswords.maskedIndex(written, Math.min(clamp(offset) - lineStart, written.length()));
        int from = wholeCharacter(shown, Math.max(0, caret - CONTEXT));
        int to = wholeCharacter(shown, Math.min(shown.length(), caret + CONTEXT));
        String before = (from > 0 ? CLIPPED : "") + shown.substring(from, caret);
        String after = shown.substring(caret, Math.max(caret, to)) + (to < shown.length() ? CLIPPED : "");
        String number = Integer.toString(line);

        StringBuilder out = new StringBuilder(name);
        out.append(':').append(line).append(':').append(column(offset));
        out.append(": ").append(UrlPasswords.masked(message)).append('\n');
        out.append(number).append(" | ");
        appendPrintable(out, before + after);
        out.append('\n').append(" ".repeat(number.length())).append(" | ");
        for (int i = 0; i < before.length(); i = before.offsetByCodePoints(i, 1)) {
            out.append(before.charAt(i) == '\t' ? '\t' : ' ');
        }
        return out.append('^').toString();
    }

    /** An error at the offset, for the caller to throw. */
    public SyntaxError error(int offset, String message) {
        return new SyntaxError(this, offset, message);
    }

    private static void appendPrintable(StringBuilder out, String line) {
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            out.append(c != '\t' && Character.isISOControl(c) ? ' ' : c);
        }
    }

    private int clamp(int offset) {
        return Math.max(0, Math.min(offset, text.length()));
    }

    private static int wholeCharacter(String text, int offset) {
        return offset > 0 && offset < text.length() && Character.isLowSurrogate(text.charAt(offset))
                ? offset - 1
                : offset;
    }

    private int lineEnd(int line) {
        int[] starts = lineStarts();
        int end = line < starts.length ? starts[line] - 1 : text.length();
        return end > starts[line - 1] && text.charAt(end - 1) == '\r' ? end - 1 : end;
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = new int[16];
            int count = 1;
            for (int i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) {
                if (count == starts.length) {
                    starts = Arrays.copyOf(starts, count * 2);
                }
                starts[count++] = i + 1;
            }
            starts = Arrays.copyOf(starts, count);
            lineStarts = starts;
        }
        return starts;
    }
}
