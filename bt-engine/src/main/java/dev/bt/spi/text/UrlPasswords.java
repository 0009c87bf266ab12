package dev.bt.spi.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the passwords of URLs in text that a diagnostic quotes. In doubt it hides too much. */
public final class UrlPasswords {
    private static final String MASK = "***";
    private static final String AFTER_SCHEME = "://";

    /** What follows the colon is no password if it looks like a port. */
    private static final Pattern USER = Pattern.compile("[^\\s/:\\['\"`]*+:(?!\\d{1,5}(?:[/?#\\s'\"`,)]|$))");

    /** A password may hold an unencoded {@code @} or, failing that, spaces and quotes. */
    private static final Pattern PASSWORD = Pattern.compile("[^\\s'\"`]+(?=@)|[^\\n@]+(?=@)");

    private static final Pattern OPTION =
            Pattern.compile("[?&;][\\w.-]{0,40}(?:password|passwd|pwd)\\d?=([^&\\s'\"`]+)", Pattern.CASE_INSENSITIVE);

    private record Span(int start, int end) {}

    private UrlPasswords() {}

    public static String masked(String text) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (Span password : find(text)) {
            masked.append(text, copied, password.start).append(MASK);
            copied = password.end;
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }

    /** Where the character at {@code index} lies in the {@linkplain #masked masked} text. */
    public static int maskedIndex(String text, int index) {
        int shift = 0;
        for (Span password : find(text)) {
            if (index < password.end) {
                return Math.min(index, password.start) + shift;
            }
            shift += MASK.length() - (password.end - password.start);
        }
        return index + shift;
    }

    private static List<Span> find(String text) {
        List<Span> passwords = new ArrayList<>();
        Matcher matcher = USER.matcher(text);
        int found = text.indexOf(AFTER_SCHEME);
        while (found >= 0) {
            int from = found + AFTER_SCHEME.length();
            found = text.indexOf(AFTER_SCHEME, from);
            int to = found < 0 ? text.length() : found;
            if (matcher.usePattern(USER).region(from, to).lookingAt()) {
                int start = matcher.end();
                if (matcher.usePattern(PASSWORD).region(start, to).lookingAt()) {
                    from = matcher.end();
                    passwords.add(new Span(start, from));
                }
            }
            matcher.usePattern(OPTION).region(from, to);
            while (matcher.find()) {
                passwords.add(new Span(matcher.start(1), matcher.end(1)));
            }
        }
        return passwords;
    }
}
