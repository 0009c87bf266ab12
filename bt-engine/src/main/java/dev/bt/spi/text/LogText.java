package dev.bt.spi.text;

import java.util.regex.Pattern;

/** Makes a message that may hold a visitor's text or a secret fit for a log or a terminal. */
public final class LogText {
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

    private LogText() {}

    /** Masks passwords, indents further lines so that none can pose as an entry, and blanks control characters. */
    public static String of(String message) {
        String indented = LINE_BREAK.matcher(UrlPasswords.masked(message)).replaceAll("\n  ");
        return CONTROL.matcher(indented).replaceAll(" ");
    }

    /** As much of a text as a message should quote. */
    public static String clipped(String text, int mostChars) {
        // A password that is cut off from its "@" could no longer be told.
        String shown = text.length() > mostChars ? UrlPasswords.masked(text) : text;
        return shown.length() > mostChars ? shown.substring(0, mostChars) + "..." : shown;
    }
}
