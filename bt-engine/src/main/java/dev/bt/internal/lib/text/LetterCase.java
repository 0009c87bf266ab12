package dev.bt.internal.lib.text;

import dev.bt.internal.value.Values;
import dev.bt.spi.value.TextBuilder;
import java.util.Locale;

/**
 * Full Unicode case mapping in linear time. The JDK copies its whole result for each character that grows, such as ß,
 * and looks for word boundaries anew at each Σ, so it gets one character at a time and no Σ.
 */
enum LetterCase {
    UPPER,
    LOWER;

    private static final char SIGMA = 'Σ';

    /** The punctuation that Unicode lets stand inside a word. */
    private static final String INSIDE_WORDS =
            "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a";

    /**
     * What each character becomes, or 0 unless it is known to become exactly one. It is filled as characters are met, and
     * threads that race store the same.
     */
    @SuppressWarnings("ImmutableEnumChecker")
    private final char[] known = new char[Character.MIN_SURROGATE];

    String of(String text) {
        int at = 0;
        while (at < text.length() && simply(text.charAt(at)) == text.charAt(at)) {
            at++;
        }
        if (at == text.length()) {
            return text;
        }
        if (text.length() == 1 && simply(text.charAt(0)) != 0) {
            // Capitalising a word goes through such a text, which mostly needs no new String.
            return Values.character(simply(text.charAt(0)));
        }
        TextBuilder result = TextBuilder.open().append(text, 0, at);
        for (at = result.appendMapped(text, at, known); at < text.length(); at = result.appendMapped(text, at, known)) {
            int codePoint = text.codePointAt(at);
            result.append(codePoint == SIGMA && this == LOWER ? sigmaAt(text, at) : learn(codePoint));
            at += Character.charCount(codePoint);
        }
        return result.finish();
    }

    private char simply(char c) {
        return c < known.length ? known[c] : 0;
    }

    private String learn(int codePoint) {
        String letter = Values.character(codePoint);
        String changed = this == UPPER ? letter.toUpperCase(Locale.ROOT) : letter.toLowerCase(Locale.ROOT);
        if (codePoint < known.length && changed.length() == 1) {
            known[codePoint] = changed.charAt(0);
        }
        return changed;
    }

    private static String sigmaAt(String text, int at) {
        return hasLetterBefore(text, at) && !hasLetterFrom(text, at + 1) ? "ς" : "σ";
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
