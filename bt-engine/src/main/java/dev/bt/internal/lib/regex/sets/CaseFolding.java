package dev.bt.internal.lib.regex.sets;

import java.util.SortedMap;
import java.util.TreeMap;

/** Unicode's simple case folding, which maps one character to one. */
final class CaseFolding {
    private static final int KELVIN_SIGN = 0x212a;
    private static final int LONG_S = 0x17f;

    private CaseFolding() {}

    /** Adds the ASCII letters that are another case of a member. */
    static CodePointSet intoAscii(CodePointSet set) {
        CodePointSet folded = set;
        for (int lower = 'a'; lower <= 'z'; lower++) {
            int upper = Character.toUpperCase(lower);
            if (set.contains(lower)
                    || set.contains(upper)
                    || (lower == 'k' && set.contains(KELVIN_SIGN))
                    || (lower == 's' && set.contains(LONG_S))) {
                folded = folded.union(CodePointSet.of(upper, upper, lower, lower));
            }
        }
        return folded;
    }

    /** Adds every other case of each member. */
    static CodePointSet inUnicode(CodePointSet set) {
        if (set.isAscii()) {
            // Most patterns need no more than this, and the table is slow to build.
            CodePointSet letters = intoAscii(set);
            return letters.union(letters.contains('k') ? CodePointSet.of(KELVIN_SIGN, KELVIN_SIGN) : CodePointSet.NONE)
                    .union(letters.contains('s') ? CodePointSet.of(LONG_S, LONG_S) : CodePointSet.NONE);
        }
        CodePointSet folded = set;
        for (int range = 0; range < set.rangeCount(); range++) {
            for (CodePointSet cases : CaseTable.CASES
                    .subMap(set.first(range), set.last(range) + 1)
                    .values()) {
                folded = folded.union(cases);
            }
        }
        return folded;
    }

    private static final class CaseTable {
        /** No later plane has letters with case. */
        private static final int END = 0x20000;

        /** For each character that has other cases: all of them. */
        static final SortedMap<Integer, CodePointSet> CASES = build();

        private static SortedMap<Integer, CodePointSet> build() {
            SortedMap<Integer, CodePointSet> cases = new TreeMap<>();
            for (int c = 0; c < END; c++) {
                int folded = fold(c);
                if (folded != c) {
                    cases.put(
                            folded,
                            cases.getOrDefault(folded, CodePointSet.of(folded, folded))
                                    .union(CodePointSet.of(c, c)));
                }
            }
            for (int c = 0; c < END; c++) {
                if (fold(c) != c) {
                    cases.put(c, cases.get(fold(c)));
                }
            }
            return cases;
        }

        private static int fold(int c) {
            // The dotted and dotless i pair up only in Turkic languages.
            return c == 'İ' || c == 'ı' ? c : Character.toLowerCase(Character.toUpperCase(c));
        }
    }
}
