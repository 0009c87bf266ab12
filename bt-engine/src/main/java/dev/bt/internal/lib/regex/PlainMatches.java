package dev.bt.internal.lib.regex;

import dev.bt.spi.value.Budget;

/** The occurrences of plain text. */
final class PlainMatches extends Matches {
    /** The JDK's search may compare this many characters at each offset, which for a longer text would be quadratic. */
    private static final int SHORT = 64;

    private final String wanted;
    private int found;

    PlainMatches(String text, String wanted) {
        super(text);
        this.wanted = wanted;
    }

    @Override
    boolean find(int from) {
        Budget.poll(found++);
        start = indexOf(text, wanted, from);
        end = start + wanted.length();
        return start >= 0;
    }

    static int indexOf(String text, String wanted, int from) {
        if (wanted.length() == 1) {
            return text.indexOf(wanted.charAt(0), from);
        }
        return wanted.length() <= SHORT ? text.indexOf(wanted, from) : search(text, wanted, from, false);
    }

    static int lastIndexOf(String text, String wanted) {
        return wanted.length() <= SHORT ? text.lastIndexOf(wanted) : search(text, wanted, 0, true);
    }

    /** Knuth, Morris and Pratt's search, which never steps back in the text. */
    private static int search(String text, String wanted, int from, boolean last) {
        if (wanted.length() > text.length() - from) {
            return -1;
        }
        int[] borders = new int[wanted.length()];
        for (int i = 1; i < borders.length; i++) {
            borders[i] = advance(wanted, borders, borders[i - 1], wanted.charAt(i));
        }
        int found = -1;
        int matched = 0;
        for (int at = from; at < text.length() && (last || found < 0); at++) {
            Budget.poll(at);
            matched = advance(wanted, borders, matched, text.charAt(at));
            if (matched == borders.length) {
                found = at + 1 - matched;
                matched = borders[matched - 1];
            }
        }
        return found;
    }

    private static int advance(String wanted, int[] borders, int matchedBefore, char next) {
        int matched = matchedBefore;
        while (matched > 0 && wanted.charAt(matched) != next) {
            matched = borders[matched - 1];
        }
        return wanted.charAt(matched) == next ? matched + 1 : 0;
    }
}
