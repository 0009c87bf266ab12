package dev.bt.internal.lib.regex;

import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.lib.text.Characters;
import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import java.util.Arrays;

/** Cuts a text into the pieces between its separators. A limit above 0 is the most pieces that there may be. */
final class Splitter {
    private static final int FIRST_PIECES = 6;

    private Splitter() {}

    static BtArray at(String separator, String text, long limit) {
        if (separator.isEmpty()) {
            return characters(text, limit);
        }
        Object[] pieces = new Object[FIRST_PIECES];
        int count = 0;
        int from = 0;
        while (count + 1 != limit) {
            int found = PlainMatches.indexOf(text, separator, from);
            if (found < 0) {
                break;
            }
            pieces[count++] = Characters.between(text, from, found);
            pieces = withRoom(pieces, count);
            from = found + separator.length();
        }
        pieces[count] = Characters.between(text, from, text.length());
        return BtArray.ofOthers(pieces, count + 1);
    }

    static BtArray at(Regex separator, String text, long limit) {
        Object[] pieces = new Object[FIRST_PIECES];
        int count = 0;
        int from = 0;
        Matches matches = separator.in(text);
        while (count + 1 != limit && matches.next()) {
            // An empty match at either end of the text separates nothing.
            if (matches.end > 0 && matches.start < text.length()) {
                pieces[count++] = Characters.between(text, from, matches.start);
                pieces = withRoom(pieces, count);
                from = matches.end;
            }
        }
        pieces[count] = Characters.between(text, from, text.length());
        return BtArray.ofOthers(pieces, count + 1);
    }

    private static Object[] withRoom(Object[] pieces, int count) {
        Budget.poll(count);
        if (count < pieces.length) {
            return pieces;
        }
        Limits.checkArray(count + 1L);
        return Arrays.copyOf(pieces, Limits.grownArray(count));
    }

    private static BtArray characters(String text, long limit) {
        if (limit <= 0 || limit >= CodePoints.count(text)) {
            return Characters.of(text);
        }
        int rest = text.offsetByCodePoints(0, (int) limit - 1);
        return Characters.of(text.substring(0, rest)).push(text.substring(rest), 0);
    }
}
