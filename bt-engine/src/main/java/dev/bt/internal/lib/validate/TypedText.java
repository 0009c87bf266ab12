package dev.bt.internal.lib.validate;

import dev.bt.spi.value.Budget;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text as the person who typed it sees it. */
final class TypedText {
    private static final Pattern CHARACTER = Pattern.compile("\\X");

    /** The longest emoji has this many. Without a bound, one letter under a million accents would pass any maximum. */
    private static final int CODE_POINTS_IN_A_CHARACTER = 10;

    /** Nothing below this joins another code point, except in CR LF. */
    private static final char FIRST_COMBINING = '\u0300';

    private TypedText() {}

    /** With line breaks as LF and without the space around it, or else exactly as it was sent. */
    static String tidied(String text, boolean trims) {
        if (!trims) {
            return text;
        }
        int start = 0;
        int end = text.length();
        while (start < end && isSpace(text.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end).replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Pasted text often ends in a space that does not break, or that has no width. */
    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }

    /** A letter with its accents, an emoji and a line break each count once. */
    static int length(String text) {
        if (text.chars().allMatch(c -> c < FIRST_COMBINING && c != '\r')) {
            return text.length();
        }
        int length = 0;
        int round = 0;
        for (Matcher character = CHARACTER.matcher(text); character.find(); ) {
            Budget.poll(round++);
            length += 1 + (text.codePointCount(character.start(), character.end()) - 1) / CODE_POINTS_IN_A_CHARACTER;
        }
        return length;
    }
}
