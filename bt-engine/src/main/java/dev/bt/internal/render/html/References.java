package dev.bt.internal.render.html;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads character references as a browser does, as far as they can change how a script, style or URL is read. */
final class References {
    /** Every name in the HTML standard that stands for ASCII or white space, after what it stands for. */
    private static final String TABLE = """
            \t Tab|\n NewLine|! excl|" quot QUOT|# num|$ dollar|% percnt|& amp AMP|' apos|( lpar|) rpar|* ast midast|\
            + plus|, comma|. period|/ sol|: colon|; semi|< lt LT|= equals|> gt GT|? quest|@ commat|[ lbrack lsqb|\
            \\ bsol|] rbrack rsqb|^ Hat|_ lowbar UnderBar|` grave DiacriticalGrave|{ lbrace lcub|} rbrace rcub|\
            fj fjlig|=\u20e5 bne|<\u20d2 nvlt|>\u20d2 nvgt|\u00a0 nbsp NonBreakingSpace|\u2002 ensp|\u2003 emsp|\
            \u2004 emsp13|\u2005 emsp14|\u2007 numsp|\u2008 puncsp|\u2009 thinsp ThinSpace|\
            \u200a hairsp VeryThinSpace|\u205f MediumSpace|\u205f\u200a ThickSpace""";

    private static final List<String> WITHOUT_SEMICOLON =
            List.of("quot", "QUOT", "amp", "AMP", "lt", "LT", "gt", "GT", "nbsp");
    private static final Map<String, String> NAMED =
            new HashMap<>(Map.of("verbar", "|", "vert", "|", "VerticalLine", "|"));

    static {
        for (String entry : TABLE.split("\\|", -1)) {
            String[] words = entry.split(" ", -1);
            for (int i = 1; i < words.length; i++) {
                NAMED.put(words[i], words[0]);
            }
        }
    }

    private References() {}

    /** Whether the character belongs to the unfinished reference, which starts with its ampersand. */
    static boolean continues(StringBuilder reference, char c) {
        if (!isNumeric(reference)) {
            return Entities.isAlphanumeric(c) || (c == '#' && reference.length() == 1);
        }
        return (reference.length() == 2 && (c == 'x' || c == 'X'))
                || (c < 0x80 && Character.digit(c, radix(reference)) >= 0);
    }

    /** What a reference stands for when {@code next} ends it, or null if it is none that matters here. */
    static @Nullable String decode(StringBuilder reference, char next) {
        if (!isNumeric(reference)) {
            String name = reference.substring(1);
            return next == ';' || (next != '=' && WITHOUT_SEMICOLON.contains(name)) ? NAMED.get(name) : null;
        }
        int radix = radix(reference);
        int value = -1;
        for (int i = radix == 16 ? 3 : 2; i < reference.length(); i++) {
            value = Math.min(
                    Character.MAX_VALUE, Math.max(0, value) * radix + Character.digit(reference.charAt(i), radix));
        }
        return value < 0 ? null : String.valueOf((char) value);
    }

    /** Whether it is complete as it is. Outside attributes, such a name needs no end: {@code &quotx} is {@code "x}. */
    static boolean needsNoSemicolon(StringBuilder reference) {
        return WITHOUT_SEMICOLON.contains(reference.substring(1));
    }

    /** Whether it could be one of the two thousand other names, the shortest of which have two letters. */
    static boolean mayBeOtherName(StringBuilder reference) {
        return reference.length() > 2 && !isNumeric(reference);
    }

    static boolean isNumeric(StringBuilder reference) {
        return reference.length() > 1 && reference.charAt(1) == '#';
    }

    private static int radix(StringBuilder reference) {
        return reference.length() > 2 && Character.toLowerCase(reference.charAt(2)) == 'x' ? 16 : 10;
    }
}
