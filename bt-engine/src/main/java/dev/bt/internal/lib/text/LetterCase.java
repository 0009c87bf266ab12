package dev.bt.internal.lib.text;

import dev.bt.internal.value.Values;
import dev.bt.spi.value.Limits;
import java.util.Locale;

/**
 * Full Unicode case mapping in linear time. The JDK copies its whole result for each character that grows, such as ß,
 * and looks for word boundaries anew at each Σ, so it gets short stretches and no Σ.
 */
final class LetterCase {
    private static final int STRETCH = 512;
    private static final char SIGMA = 'Σ';

    /** The punctuation that Unicode lets stand inside a word. */
    private static final String INSIDE_WORDS =
            "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a";

    private LetterCase() {}

    static String upper(String text) {
        if (isOneAscii(text)) {
            return Values.character(Character.toUpperCase(text.charAt(0)));
        }
        if (text.length() <= STRETCH) {
            return text.toUpperCase(Locale.ROOT);
        }
        return append(new StringBuilder(text.length()), text, 0, text.length(), true)
                .toString();
    }

    static String lower(String text) {
        if (isOneAscii(text)) {
            return Values.character(Character.toLowerCase(text.charAt(0)));
        }
        int sigma = text.indexOf(SIGMA);
        if (sigma < 0 && text.length() <= STRETCH) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder result = new StringBuilder(text.length());
        int from = 0;
        for (; sigma >= 0; sigma = text.indexOf(SIGMA, from)) {
            append(result, text, from, sigma, false);
            from = sigma + 1;
            result.append(hasLetterBefore(text, sigma) && !hasLetterFrom(text, from) ? 'ς' : 'σ');
        }
        return append(result, text, from, text.length(), false).toString();
    }

    /** Capitalising a word goes through such a text, which needs no new String. */
    private static boolean isOneAscii(String text) {
        return text.length() == 1 && text.charAt(0) <= 'z';
    }

    private static StringBuilder append(StringBuilder result, String text, int from, int to, boolean upper) {
        int start = from;
        while (start < to) {
            int end = Math.min(to, start + STRETCH);
            if (end < to && Character.isLowSurrogate(text.charAt(end))) {
                end++;
            }
            String stretch = text.substring(start, end);
            result.append(upper ? stretch.toUpperCase(Locale.ROOT) : stretch.toLowerCase(Locale.ROOT));
            Limits.checkString(result.length());
            start = end;
        }
        return result;
    }

    private static boolean hasLetterBefore(String text, int offset) {
        int at = offset;
        while (at > 0 && isIgnorable(text.codePointBefore(at))) {
            at = text.offsetByCodePoints(at, -1);
        }
        return at > 0 && isCased(text.codePointBefore(at));
    }

    private static boolean hasLetterFrom(String text, int offset) {
        int at = offset;
        while (at < text.length() && isIgnorable(text.codePointAt(at))) {
            at = text.offsetByCodePoints(at, 1);
        }
        return at < text.length() && isCased(text.codePointAt(at));
    }

    private static boolean isCased(int codePoint) {
        return Character.isLowerCase(codePoint) || Character.isUpperCase(codePoint) || Character.isTitleCase(codePoint);
    }

    private static boolean isIgnorable(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.NON_SPACING_MARK,
                    Character.ENCLOSING_MARK,
                    Character.FORMAT,
                    Character.MODIFIER_LETTER,
                    Character.MODIFIER_SYMBOL -> true;
            default -> INSIDE_WORDS.indexOf(codePoint) >= 0;
        };
    }
}
