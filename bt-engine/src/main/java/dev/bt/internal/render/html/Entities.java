package dev.bt.internal.render.html;

import dev.bt.spi.value.TextBuilder;
import org.jspecify.annotations.Nullable;

/** Escapes text with HTML character references. */
public final class Entities {
    private static final String SPECIAL = "&<>\"'";
    private static final String[] ESCAPED = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};

    /** What follows the ampersand in each of those. */
    private static final String INITIALS = "algq#";

    private static final String ENDS_UNQUOTED_VALUE = " \t\n\f\r=`";

    private static final @Nullable String[] BY_CHARACTER = new String['>' + 1];
    private static final char[] @Nullable [] LETTERS_BY_CHARACTER = new char[BY_CHARACTER.length][];

    static {
        for (int i = 0; i < ESCAPED.length; i++) {
            BY_CHARACTER[SPECIAL.charAt(i)] = ESCAPED[i];
            LETTERS_BY_CHARACTER[SPECIAL.charAt(i)] = ESCAPED[i].toCharArray();
        }
    }

    private Entities() {}

    /** The entity that stands for a special character, or null for any other. */
    public static @Nullable String of(char c) {
        return c < BY_CHARACTER.length ? BY_CHARACTER[c] : null;
    }

    public static long escapedLength(String text) {
        long length = 0;
        for (int i = 0; i < text.length(); i++) {
            String entity = of(text.charAt(i));
            length += entity == null ? 1 : entity.length();
        }
        return length;
    }

    public static String escape(String text) {
        return escape(text, true, false);
    }

    /** As {@link #escape(String)}, for a result that a script will hold, and which must so keep to its limits. */
    public static String escapeAsValue(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (of(text.charAt(at)) != null) {
                return TextBuilder.open()
                        .append(text, 0, at)
                        .appendEscaped(text, at, LETTERS_BY_CHARACTER)
                        .finish();
            }
        }
        return text;
    }

    /**
     * Escapes an attribute's value.
     *
     * @param quoted if false, white space would end the value and is escaped too
     * @param keepReferences whether the text is markup, whose references are already what they should be
     */
    public static String escape(String text, boolean quoted, boolean keepReferences) {
        StringBuilder out = null;
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            String entity = c == '&' && keepReferences && isReferenceAt(text, i) ? null : of(c);
            if (!quoted && ENDS_UNQUOTED_VALUE.indexOf(c) >= 0) {
                entity = numeric(c);
            }
            if (entity != null) {
                out = out == null ? new StringBuilder(text.length() + 16) : out;
                out.append(text, copied, i).append(entity);
                copied = i + 1;
            }
        }
        return out == null ? text : out.append(text, copied, text.length()).toString();
    }

    static String numeric(char c) {
        return "&#" + (int) c + ";";
    }

    /** Reverses {@link #escape(String)}, one level deep, and leaves all other references. */
    public static String unescape(String html) {
        TextBuilder out = TextBuilder.open();
        int copied = 0;
        for (int at = html.indexOf('&'); at >= 0 && at + 1 < html.length(); at = html.indexOf('&', at + 1)) {
            int i = INITIALS.indexOf(html.charAt(at + 1));
            if (i >= 0 && html.startsWith(ESCAPED[i], at)) {
                out.append(html, copied, at).append(SPECIAL.charAt(i));
                copied = at + ESCAPED[i].length();
            }
        }
        return out.append(html, copied, html.length()).finish();
    }

    private static boolean isReferenceAt(String text, int ampersand) {
        int start = text.startsWith("#", ampersand + 1) ? ampersand + 2 : ampersand + 1;
        int end = start;
        while (end < text.length() && isAlphanumeric(text.charAt(end))) {
            end++;
        }
        return end > start && text.startsWith(";", end);
    }

    static boolean isAlphanumeric(char c) {
        return c < 0x80 && Character.isLetterOrDigit(c);
    }
}
