package dev.bt.internal.lib.json;

import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.TextBuilder;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Reads the tokens of a JSON text, as RFC 8259 has them. */
final class JsonScanner {
    /** The text is not JSON. Nobody is told where, so it has no message and no stack. */
    static final class Malformed extends Exception {
        private static final long serialVersionUID = 1;

        Malformed() {
            super(null, null, false, false);
        }
    }

    private static final int HEX_DIGITS = 4;
    private static final int LONGEST_KEPT_KEY = 32;

    /** Keys recur, within documents and among them. Strings are immutable, so threads share these without a lock. */
    private static final @Nullable String[] RECENT_KEYS = new String[1024];

    private final String text;
    private int at;

    JsonScanner(String text) {
        this.text = text;
        this.at = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** Skips white space and gives the character after it, or 0 at the end. */
    char peek() {
        char c = current();
        while (c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t')) {
            at++;
            c = current();
        }
        return c;
    }

    boolean isAtEnd() {
        return peek() == 0 && at == text.length();
    }

    /** Passes the next token if it is this character. */
    boolean skip(char wanted) {
        boolean isThere = peek() == wanted;
        at += isThere ? 1 : 0;
        return isThere;
    }

    void expect(char wanted) throws Malformed {
        require(skip(wanted));
    }

    /** Passes a word such as {@code true}, and gives its value. */
    Object word(String word, Object value) throws Malformed {
        require(text.startsWith(word, at));
        at += word.length();
        return value;
    }

    String key() throws Malformed {
        expect('"');
        int start = at;
        int end = start;
        int hash = 0;
        for (int stop = Math.min(text.length(), start + LONGEST_KEPT_KEY); end < stop; end++) {
            char c = text.charAt(end);
            if (!isPlain(c)) {
                break;
            }
            hash = hash * 31 + c;
        }
        if (end == text.length() || text.charAt(end) != '"') {
            return restOfString();
        }
        at = end + 1;
        int slot = (hash ^ hash >>> 10) & (RECENT_KEYS.length - 1);
        String key = RECENT_KEYS[slot];
        if (key == null || key.length() != end - start || !text.startsWith(key, start)) {
            key = text.substring(start, end);
            RECENT_KEYS[slot] = key;
        }
        return key;
    }

    String string() throws Malformed {
        expect('"');
        return restOfString();
    }

    private String restOfString() throws Malformed {
        int start = at;
        skipPlain();
        if (current() != '"') {
            return withEscapes(start);
        }
        int end = at++;
        return end - start == 1 ? Values.character(text.charAt(start)) : text.substring(start, end);
    }

    private String withEscapes(int start) throws Malformed {
        TextBuilder string = TextBuilder.open().append(text, start, at);
        while (current() == '\\') {
            appendEscape(string);
            int from = at;
            skipPlain();
            string.append(text, from, at);
        }
        require(current() == '"');
        at++;
        return string.finish();
    }

    private void appendEscape(TextBuilder string) throws Malformed {
        if (!text.startsWith("\\u", at)) {
            at++;
            int known = JsonWriter.ESCAPE_LETTERS.indexOf(current());
            require(known >= 0 || current() == '/');
            string.append(known >= 0 ? JsonWriter.ESCAPED.charAt(known) : '/');
            at++;
            return;
        }
        char unit = escapedUnit();
        if (Character.isHighSurrogate(unit) && text.startsWith("\\u", at)) {
            int next = at;
            char low = escapedUnit();
            if (Character.isLowSurrogate(low)) {
                string.append(unit).append(low);
                return;
            }
            at = next;
        }
        // Half of a pair comes from a text that was cut inside an emoji.
        string.append(Character.isSurrogate(unit) ? '\uFFFD' : unit);
    }

    private char escapedUnit() throws Malformed {
        at += 2;
        for (int i = 0; i < HEX_DIGITS; i++, at++) {
            require(HexFormat.isHexDigit(current()));
        }
        return (char) HexFormat.fromHexDigits(text, at - HEX_DIGITS, at);
    }

    private void skipPlain() {
        int end = at;
        while (end < text.length() && isPlain(text.charAt(end))) {
            end++;
        }
        at = end;
    }

    private static boolean isPlain(char c) {
        return c >= ' ' && c != '"' && c != '\\';
    }

    int offset() {
        return at;
    }

    /** The text from an earlier {@link #offset} up to here. */
    String since(int offset) {
        return text.substring(offset, at);
    }

    /** Passes the sign and whole part of a number, and gives their value, which is wrong if it overflows. */
    long wholePart() throws Malformed {
        boolean isNegative = skip('-');
        if (current() == '0') {
            at++;
            return 0;
        }
        long size = digits();
        return isNegative ? -size : size;
    }

    /** Passes what follows the whole part of a number, and tells whether there is anything. */
    boolean skipFractionAndExponent() throws Malformed {
        int start = at;
        if (current() == '.') {
            at++;
            digits();
        }
        if (current() == 'e' || current() == 'E') {
            at++;
            at += current() == '+' || current() == '-' ? 1 : 0;
            digits();
        }
        return at > start;
    }

    private long digits() throws Malformed {
        int start = at;
        long sum = 0;
        for (char c = current(); c >= '0' && c <= '9'; c = current()) {
            sum = sum * 10 + c - '0';
            at++;
        }
        require(at > start);
        return sum;
    }

    private char current() {
        return at < text.length() ? text.charAt(at) : 0;
    }

    static void require(boolean isWellFormed) throws Malformed {
        if (!isWellFormed) {
            throw new Malformed();
        }
    }
}
