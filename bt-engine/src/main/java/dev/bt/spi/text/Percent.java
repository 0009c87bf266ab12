package dev.bt.spi.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.value.Limits;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Percent-encoding. Each constant is one choice of the ASCII characters that stay as they are. */
public enum Percent {
    /** For any text in any part of a URL: only letters, digits and {@code -_.~} stay. */
    COMPONENT("-_.~"),
    /** As browsers send forms: only letters, digits and {@code *-._} stay, and a space is {@code +}. */
    FORM("*-._", '+'),
    /** For a whole decoded path: its slashes and harmless punctuation stay. */
    DECODED_PATH("!$&'()*+,-./:=@_~"),
    /** For the name or value of a cookie. */
    COOKIE("!$&'*+-._~"),
    /** For a template's own literal in a query, which may use the query's syntax. */
    QUERY_LITERAL("#%&+,-./:;=?_~"),
    /** For a URL in CSS, where quotes, parentheses, spaces and backslashes would end it. */
    STYLE_URL("!#$%&+,-./:;=?@[]_~"),
    // The rest tidy a part of a URL that is already encoded, so they keep the percent sign.
    /** For a whole URL, whose delimiters stay. */
    URL("!#$%&'()*+,-./:;=?@_~"),
    USER("!$%&'()*+,-._~"),
    PATH("!$%&'()*+,-./:;=@[\\]^_|~"),
    QUERY("!$%&'()*+,-./:;=?@[\\]^_`{|}~"),
    WEB_QUERY("!$%&()*+,-./:;=?@[\\]^_`{|}~"),
    FRAGMENT("!#$%&'()*+,-./:;=?@[\\]^_{|}~"),
    OPAQUE(" !\"$%&'()*+,-./:;<=>@[\\]^_`{|}~");

    private static final int BYTE_VALUES = 256;
    private static final int ASCII_END = 0x80;
    private static final int ONE_BYTE = 1 << 24;

    /** For each byte, the one or three that are written for it, the first one lowest, and above those their count. */
    @SuppressWarnings("ImmutableEnumChecker") // Only the constructors write to it.
    private final int[] written = new int[BYTE_VALUES];

    Percent(String punctuation, char space) {
        this(punctuation);
        written[' '] = ONE_BYTE | space;
    }

    Percent(String punctuation) {
        for (int b = 0; b < BYTE_VALUES; b++) {
            boolean stays = b < ASCII_END && (Character.isLetterOrDigit(b) || punctuation.indexOf(b) >= 0);
            written[b] = stays ? ONE_BYTE | b : 3 * ONE_BYTE | hexDigit(b & 0xf) << 16 | hexDigit(b >> 4) << 8 | '%';
        }
    }

    private static int hexDigit(int value) {
        return "0123456789ABCDEF".charAt(value);
    }

    private boolean keeps(char c) {
        return c < ASCII_END && written[c] == (ONE_BYTE | c);
    }

    /** Writes every other byte of the text's UTF-8 as {@code %XX}. */
    public String encode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!keeps(text.charAt(i))) {
                return encode(text.getBytes(UTF_8));
            }
        }
        return text;
    }

    /** Its loops do not branch on the data, since a processor cannot guess where a text needs an escape. */
    public String encode(byte[] data) {
        long size = 0;
        for (byte b : data) {
            size += written[b & 0xff] >>> 24;
        }
        Limits.checkString(size);
        byte[] encoded = new byte[(int) size + 2];
        int at = 0;
        for (byte b : data) {
            int bytes = written[b & 0xff];
            encoded[at] = (byte) bytes;
            encoded[at + 1] = (byte) (bytes >> 8);
            encoded[at + 2] = (byte) (bytes >> 16);
            at += bytes >>> 24;
        }
        return new String(encoded, 0, at, ISO_8859_1);
    }

    /** Undoes each {@code %XX}. Any other percent sign stays, and invalid UTF-8 becomes U+FFFD. */
    public static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        return decode(text.getBytes(UTF_8), UTF_8);
    }

    private static String decode(byte[] data, Charset charset) {
        int size = 0;
        int i = 0;
        while (i < data.length) {
            byte b = data[i++];
            if (b == '%'
                    && i + 1 < data.length
                    && HexFormat.isHexDigit(data[i] & 0xff)
                    && HexFormat.isHexDigit(data[i + 1] & 0xff)) {
                b = (byte) (HexFormat.fromHexDigit(data[i]) << 4 | HexFormat.fromHexDigit(data[i + 1]));
                i += 2;
            }
            data[size++] = b;
        }
        return new String(data, 0, size, charset);
    }

    /** Hands over the decoded name and value of each field of a query or form body, in order. */
    public static void decodeForm(String form, BiConsumer<String, String> fields) {
        split(form, Percent::decode, fields);
    }

    /** As {@link #decodeForm(String, BiConsumer)}, for a body whose bytes, escaped or not, are in that charset. */
    public static void decodeForm(byte[] form, Charset charset, BiConsumer<String, String> fields) {
        split(new String(form, ISO_8859_1), part -> decode(part.getBytes(ISO_8859_1), charset), fields);
    }

    private static void split(String form, UnaryOperator<String> decoder, BiConsumer<String, String> fields) {
        for (int start = 0, end; start < form.length(); start = end + 1) {
            end = form.indexOf('&', start);
            end = end < 0 ? form.length() : end;
            if (end > start) {
                String field = form.substring(start, end).replace('+', ' ');
                int equals = field.indexOf('=');
                fields.accept(
                        decoder.apply(equals < 0 ? field : field.substring(0, equals)),
                        equals < 0 ? "" : decoder.apply(field.substring(equals + 1)));
            }
        }
    }
}
