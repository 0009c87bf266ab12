package dev.bt.internal.lib.sql.mysql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from the words around each placeholder of a statement what it is for. */
final class Placeholders {
    enum Use {
        /** It is compared with something that is not itself bound, or is assigned to a column. */
        COMPARED,
        /** It counts rows, as in {@code LIMIT}. */
        COUNT,
        OTHER
    }

    private static final Pattern TOKEN = Pattern.compile("[\\w$.@\"\\P{ASCII}]++|<=>|[<>!:]=|<>|->>?|\\S");
    private static final Set<String> EQUALITY = Set.of("=", "<=>", "<>", "!=", "IN");
    private static final Set<String> ORDER = Set.of("<", "<=", ">", ">=", "BETWEEN");
    private static final Set<String> BEFORE_COUNT = Set.of("LIMIT", "OFFSET", "FIRST", "NEXT");
    private static final Set<String> BEFORE_MEMBER = Set.of("(", ",", "SELECT");
    private static final Set<String> BEFORE_OPERAND =
            Set.of("IN", "AND", "OR", "XOR", "NOT", "WHERE", "ON", "HAVING", "WHEN", "BETWEEN", "SELECT");

    /** Words before parentheses that give one of the values in them. */
    private static final Set<String> PASSING = Set.of("COALESCE", "IFNULL", "IF", "ROW", "ANY", "SOME", "ALL");

    /** Functions that compare their first argument with the others. */
    private static final Set<String> COMPARING = Set.of("NULLIF", "FIELD");

    private final List<Use> uses = new ArrayList<>();
    private final BitSet wholeLists = new BitSet();

    /** @param code a statement in upper case, without its comments, and with anything quoted turned to quotes */
    Placeholders(String code) {
        Tokens tokens = new Tokens(code);
        for (int at = 0; at < tokens.words.size(); at++) {
            if (tokens.is(at, "?")) {
                wholeLists.set(
                        uses.size(), tokens.is(at - 2, "IN") && tokens.is(at - 1, "(") && tokens.is(at + 1, ")"));
                uses.add(tokens.isCount(at) ? Use.COUNT : tokens.isCompared(at) ? Use.COMPARED : Use.OTHER);
            }
        }
    }

    Use useOf(int index) {
        return uses.get(index);
    }

    boolean isWholeList(int index) {
        return wholeLists.get(index);
    }

    private static final class Tokens {
        final List<String> words;

        /** For each token the parenthesis that encloses it, or -1, and for each such parenthesis its partner. */
        private final int[] opener;

        private final int[] closer;

        Tokens(String code) {
            words = TOKEN.matcher(code).results().map(token -> token.group()).toList();
            opener = new int[words.size()];
            closer = new int[words.size()];
            int open = -1;
            for (int at = 0; at < words.size(); at++) {
                opener[at] = open;
                if (is(at, "(")) {
                    open = at;
                    closer[at] = words.size();
                } else if (is(at, ")") && open >= 0) {
                    closer[open] = at;
                    open = opener[open];
                }
            }
        }

        private String word(int at) {
            return at >= 0 && at < words.size() ? words.get(at) : "";
        }

        boolean is(int at, String word) {
            return word(at).equals(word);
        }

        boolean isCount(int at) {
            return BEFORE_COUNT.contains(word(at - 1)) || (is(at - 1, ",") && is(at - 3, "LIMIT"));
        }

        /** Widens from the placeholder to the lists that hold it, until it meets a comparison or a function. */
        boolean isCompared(int at) {
            int first = at;
            int last = at;
            while (!followsComparison(first)
                    && !precedesComparison(last)
                    && !(is(first - 1, "WHEN") && is(last + 1, "THEN"))) {
                int open = opener[first];
                if (open < 0 || !BEFORE_MEMBER.contains(word(first - 1)) || !(is(last + 1, ",") || is(last + 1, ")"))) {
                    return false;
                }
                String before = word(open - 1);
                if (COMPARING.contains(before)) {
                    return !is(open + 1, "?");
                }
                boolean isCall =
                        !before.isEmpty() && Character.isLetter(before.charAt(0)) && !BEFORE_OPERAND.contains(before);
                if (isCall && !PASSING.contains(before)) {
                    return false;
                }
                first = isCall ? open - 1 : open;
                last = closer[open];
            }
            // SET assigns to variables, which take the type of their value.
            return !is(0, "SET") || opener[first] >= 0;
        }

        private boolean followsComparison(int first) {
            int operator = is(first - 1, "AND") && is(first - 3, "BETWEEN") ? first - 3 : first - 1;
            int other = is(operator - 1, "NOT") ? operator - 2 : operator - 1;
            return compares(operator, other, is(other, ")") || word(other - 1).startsWith("->"));
        }

        private boolean precedesComparison(int last) {
            int operator = is(last + 1, "NOT") ? last + 2 : last + 1;
            int other = is(operator + 1, "(") ? operator + 2 : operator + 1;
            return compares(
                    operator, other, is(other + 1, "(") || word(other + 1).startsWith("->"));
        }

        /** A number that is ordered against computed text, as in {@code doc->>'$.age' > ?}, is meant as a number. */
        private boolean compares(int operator, int other, boolean isComputed) {
            return !is(other, "?")
                    && (EQUALITY.contains(word(operator)) || (ORDER.contains(word(operator)) && !isComputed));
        }
    }
}
