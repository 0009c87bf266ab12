package dev.bt.internal.lib.csv;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The lines of backticks that a table keeps when it is copied from a chat or a README. */
final class Fences {
    private static final String FENCE = "```";

    /** With a quote before it, it could lie inside a cell. */
    private static final Pattern OPENING = Pattern.compile("(?m)\\A[^\"]*?^ *(`{3,}\\w* *)$");

    private Fences() {}

    /** The text with both lines blank, if it ends with one that closes another. Other lines keep their numbers. */
    static String removedFrom(String text) {
        int end = text.length();
        while (end > 0 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        if (!text.startsWith(FENCE, end - FENCE.length())) {
            return text;
        }
        int closing = Math.max(text.lastIndexOf('\n', end - 1), text.lastIndexOf('\r', end - 1)) + 1;
        Matcher opening = OPENING.matcher(text).region(0, closing);
        return isFence(text.substring(closing, end)) && opening.lookingAt()
                ? text.substring(0, opening.start(1)) + text.substring(opening.end(1), closing)
                : text;
    }

    static boolean isFence(String line) {
        return line.contains(FENCE) && line.strip().chars().allMatch(c -> c == '`');
    }
}
