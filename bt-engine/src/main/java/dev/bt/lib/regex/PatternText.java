package dev.bt.lib.regex;

/** Spells classes and counts in syntax that Joni and the JDK read alike. */
final class PatternText {
    static final int UNBOUNDED = Integer.MAX_VALUE;

    private static final int LAST_ASCII = 0x7f;

    private PatternText() {}

    static String of(CodePointSet set) {
        if (set.rangeCount() == 0) {
            return "(?:(?!))";
        }
        StringBuilder text = new StringBuilder();
        for (int range = 0; range < set.rangeCount(); range++) {
            appendRange(text, set.first(range), set.last(range));
        }
        return set.rangeCount() == 1 && set.first(0) == set.last(0) ? text.toString() : "[" + text + "]";
    }

    private static void appendRange(StringBuilder text, int first, int last) {
        // The JDK makes a table of the single characters in a class, but tests its ranges one after another.
        for (int c = first; c <= Math.min(last, LAST_ASCII); c++) {
            if (Character.isLetterOrDigit(c)) {
                text.append((char) c);
            } else {
                text.append("\\x{").append(Integer.toHexString(c)).append('}');
            }
        }
        int from = Math.max(first, LAST_ASCII + 1);
        if (last >= from) {
            text.appendCodePoint(from);
        }
        if (last > from) {
            text.append('-').appendCodePoint(last);
        }
    }

    static String quantifier(int least, int most, boolean lazy) {
        if (least == most) {
            return "{" + least + "}";
        }
        String greedy;
        if (most == UNBOUNDED) {
            greedy = least == 0 ? "*" : least == 1 ? "+" : "{" + least + ",}";
        } else {
            greedy = most == 1 ? "?" : "{" + least + "," + most + "}";
        }
        return lazy ? greedy + "?" : greedy;
    }
}
