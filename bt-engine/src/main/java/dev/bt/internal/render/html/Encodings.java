package dev.bt.internal.render.html;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Writes text so that it stays text in a script, a comment or a style. */
public final class Encodings {
    private static final HexFormat HEX = HexFormat.of();

    private static final String UNSAFE_IN_JSON = "<>&'\u2028\u2029";
    private static final String UNSAFE_IN_STRING = UNSAFE_IN_JSON + "\"`\\";

    private Encodings() {}

    /** JSON that also cannot end the element or be changed by decoding. These characters occur only in its strings. */
    public static String script(String json, HtmlContext context) {
        String unsafe = withPercent(UNSAFE_IN_JSON, context);
        // After a minus, the sign of a number would make a decrement.
        StringBuilder out = new StringBuilder(json.length() + 16).append(followsMinus(json, context) ? " " : "");
        for (int i = 0; i < json.length(); i++) {
            char c = json.charAt(i);
            append(out, c, unsafe.indexOf(c) >= 0);
        }
        return out.toString();
    }

    private static boolean followsMinus(String json, HtmlContext context) {
        ScriptScanner script = context.scanner().script();
        return json.startsWith("-") && script != null && script.inAnyReading(ScriptReading::followsMinus);
    }

    /** The content of a string, regex or comment. Only escapes by number are used, which mean the same in all. */
    public static String scriptText(String text, HtmlContext context) {
        ScriptScanner script = context.scanner().script();
        if (text.isEmpty()) {
            // Two slashes would start a comment.
            return script != null && script.inAnyReading(ScriptReading::startsRegex) ? "(?:)" : text;
        }
        boolean pattern = context.place() == Place.SCRIPT_PATTERN;
        boolean substitutes = script != null && script.inAnyReading(ScriptReading::inTemplateLiteral);
        String unsafe = withPercent(substitutes ? UNSAFE_IN_STRING + "${" : UNSAFE_IN_STRING, context)
                + (context.scanner().awaitsSectionEnd() ? "-]" : "");
        StringBuilder out = new StringBuilder(text.length() + 16);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean punctuation = c < 0x80 && c != ' ' && !Entities.isAlphanumeric(c);
            boolean completes = i == 0 && context.scanner().isPartial();
            append(out, c, c < ' ' || unsafe.indexOf(c) >= 0 || (pattern && punctuation) || completes);
        }
        return out.toString();
    }

    /** The browser percent-decodes a {@code javascript:} URL before it runs it. */
    private static String withPercent(String unsafe, HtmlContext context) {
        UrlScanner url = context.scanner().url();
        return url != null && url.inScript() ? unsafe + "%" : unsafe;
    }

    private static void append(StringBuilder out, char c, boolean escaped) {
        if (escaped) {
            out.append("\\u").append(HEX.toHexDigits(c));
        } else {
            out.append(c);
        }
    }

    /** Escapes text, and also a last character that the template's next one could turn into the comment's end. */
    public static String comment(String text) {
        String escaped = Entities.escape(text);
        int last = escaped.length() - 1;
        return escaped.endsWith("-") || escaped.endsWith("!")
                ? escaped.substring(0, last) + Entities.numeric(escaped.charAt(last))
                : escaped;
    }

    /** Whether the text is empty or one word or number, such as {@code data-id} or {@code 1.5}. */
    public static boolean isPlainName(String text) {
        return isWord(text, "-_.");
    }

    /** Whether the text is empty or one word, number or colour, such as {@code 50%} or {@code rgb(0, 0, 9)}. */
    public static boolean isPlainStyle(String text) {
        return isWord(text, "-_.#%+") || Colour.FUNCTION.matcher(text).matches();
    }

    private static boolean isWord(String text, String punctuation) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!Character.isLetterOrDigit(c) && punctuation.indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    private static final class Colour {
        static final Pattern FUNCTION = Pattern.compile("(?i)(rgba?|hsla?|hwb|(ok)?l(ab|ch))\\([-+a-z0-9.,%/ ]*\\)");
    }
}
