package dev.bt.internal.lib.sql.text;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells from the words around each placeholder of a statement what it is for. */
public final class Placeholders {
    public enum Use {
        /** It is compared with something that is not itself bound, or is assigned to a column. */
        COMPARED,
        /** It counts rows, as in {@code LIMIT}. */
        COUNT,
        OTHER
    }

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

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "DIV", "MOD", "&", "|", "^");
    private static final Set<String> CLAUSES =
            Set.of("SET", "UPDATE", "SELECT", "FROM", "WHERE", "ORDER", "RETURNING", "VALUES", "VALUE", "ON");

    private final SqlTokens tokens;
    private final List<Use> uses = new ArrayList<>();
    private final List<@Nullable String> columns = new ArrayList<>();
    private final BitSet wholeLists = new BitSet();
    private final BitSet stored = new BitSet();

    /** The opening parentheses whose members are compared. Each is judged once, however deep lists nest. */
    private final BitSet comparedLists = new BitSet();

    Placeholders(SqlTokens tokens) {
        this.tokens = tokens;
        String clause = "";
        int columnList = -1;
        int placeInRow = 0;
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.opener(at) < 0 && CLAUSES.contains(word(at))) {
                clause = word(at);
                columnList = is(at - 1, ")") ? tokens.opener(at - 1) : -1;
            } else if (is(at, "(")) {
                comparedLists.set(at, hasComparedMembers(at));
                placeInRow = tokens.opener(at) < 0 ? 0 : placeInRow;
            } else if (is(at, ",") && isInOutermostList(at)) {
                placeInRow++;
            } else if (is(at, "?")) {
                boolean isInserted = clause.startsWith("VALUE") && isMember(at) && isInOutermostList(at);
                boolean isAssigned =
                        (clause.equals("SET") || clause.equals("UPDATE")) && tokens.opener(at) < 0 && is(at - 1, "=");
                stored.set(uses.size(), isInserted || (isAssigned && !isInFormula(at)));
                wholeLists.set(uses.size(), is(at - 2, "IN") && is(at - 1, "(") && is(at + 1, ")"));
                columns.add(isInserted ? insertedColumn(placeInRow, columnList) : adjacentColumn(at));
                uses.add(isCount(at) ? Use.COUNT : !isInFormula(at) && isCompared(at, at) ? Use.COMPARED : Use.OTHER);
            }
        }
    }

    public Use useOf(int index) {
        return uses.get(index);
    }

    /** Whether the placeholder is all that an {@code IN (...)} holds. */
    public boolean isWholeList(int index) {
        return wholeLists.get(index);
    }

    /** Whether its value goes into a column as it is. */
    public boolean isStored(int index) {
        return stored.get(index);
    }

    /**
     * The column that it is stored in or compared with, in lower case, or null if that is not plain to see. In an
     * INSERT that names no columns, it is {@code #} and the column's number.
     */
    public @Nullable String columnOf(int index) {
        return columns.get(index);
    }

    private String word(int at) {
        return tokens.word(at);
    }

    private boolean is(int at, String word) {
        return tokens.is(at, word);
    }

    private boolean isMember(int at) {
        return tokens.opener(at) >= 0 && (is(at - 1, "(") || is(at - 1, ",")) && (is(at + 1, ",") || is(at + 1, ")"));
    }

    private boolean isInFormula(int at) {
        return ARITHMETIC.contains(word(at - 1)) || ARITHMETIC.contains(word(at + 1));
    }

    private boolean isInOutermostList(int at) {
        return tokens.opener(at) >= 0 && tokens.opener(tokens.opener(at)) < 0;
    }

    private @Nullable String insertedColumn(int placeInRow, int columnList) {
        return columnList < 0 ? "#" + (placeInRow + 1) : tokens.name(columnList + 1 + 2 * placeInRow);
    }

    private @Nullable String adjacentColumn(int at) {
        int operator =
                isMember(at) ? tokens.opener(at) - 1 : is(at - 1, "AND") && is(at - 3, "BETWEEN") ? at - 3 : at - 1;
        if (isInFormula(at)) {
            return null;
        } else if (isComparison(operator)) {
            return tokens.name(is(operator - 1, "NOT") ? operator - 2 : operator - 1);
        }
        return isComparison(at + 1) && !is(at + 3, "(") ? tokens.name(at + 2) : null;
    }

    private boolean isComparison(int at) {
        return EQUALITY.contains(word(at)) || ORDER.contains(word(at));
    }

    private boolean isCount(int at) {
        return BEFORE_COUNT.contains(word(at - 1)) || (is(at - 1, ",") && is(at - 3, "LIMIT"));
    }

    /** Whether these tokens meet a comparison, themselves or as a member of a list. */
    private boolean isCompared(int first, int last) {
        int open = tokens.opener(first);
        if (followsComparison(first) || precedesComparison(last) || (is(first - 1, "WHEN") && is(last + 1, "THEN"))) {
            // SET assigns to variables, which take the type of their value.
            return !is(0, "SET") || open >= 0;
        }
        return open >= 0
                && comparedLists.get(open)
                && BEFORE_MEMBER.contains(word(first - 1))
                && (is(last + 1, ",") || is(last + 1, ")"));
    }

    private boolean hasComparedMembers(int open) {
        String before = word(open - 1);
        if (COMPARING.contains(before)) {
            return !is(open + 1, "?");
        }
        boolean isCall = !before.isEmpty() && Character.isLetter(before.charAt(0)) && !BEFORE_OPERAND.contains(before);
        return (!isCall || PASSING.contains(before)) && isCompared(isCall ? open - 1 : open, tokens.closer(open));
    }

    private boolean followsComparison(int first) {
        int operator = is(first - 1, "AND") && is(first - 3, "BETWEEN") ? first - 3 : first - 1;
        int other = is(operator - 1, "NOT") ? operator - 2 : operator - 1;
        return compares(operator, other, is(other, ")") || word(other - 1).startsWith("->"));
    }

    private boolean precedesComparison(int last) {
        int operator = is(last + 1, "NOT") ? last + 2 : last + 1;
        int other = is(operator + 1, "(") ? operator + 2 : operator + 1;
        return compares(operator, other, is(other + 1, "(") || word(other + 1).startsWith("->"));
    }

    /** A number that is ordered against computed text, as in {@code doc->>'$.age' > ?}, is meant as a number. */
    private boolean compares(int operator, int other, boolean isComputed) {
        return !is(other, "?")
                && (EQUALITY.contains(word(operator)) || (ORDER.contains(word(operator)) && !isComputed));
    }
}
