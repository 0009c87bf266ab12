package dev.bt.internal.lib.mysql;

import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The text of a statement, and what can be told from it without a server. */
final class Sql {
    /** What a statement may leave behind on its connection. */
    enum Trace {
        NONE,
        RESETTABLE,
        /** It outlasts a reset, as the choice of a database does. */
        LASTING;

        Trace with(Trace other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    /** The parentheses after {@code VALUES}, with {@code end} just past them. */
    record Group(int start, int end) {}

    private record Verdict(Catalog catalog, boolean leadsToCode) {}

    private static final int LONGEST_KEPT = 2000;
    private static final @Nullable Sql[] RECENT = new Sql[256];

    private static final Set<String> READING = Set.of("SELECT", "SHOW", "DESCRIBE", "DESC", "TABLE", "VALUES");
    private static final Set<String> WRITING = Set.of(
            "INSERT",
            "UPDATE",
            "DELETE",
            "REPLACE",
            "WITH",
            "EXPLAIN",
            "DO",
            "CREATE",
            "ALTER",
            "DROP",
            "TRUNCATE",
            "RENAME",
            "ANALYZE",
            "OPTIMIZE",
            "GRANT",
            "REVOKE",
            "KILL");

    private final String text;

    /** The text in upper case, with comments turned to spaces and anything quoted to quotes. */
    private final String code;

    private final String verb;
    private final int[] placeholders;
    private final boolean keepsConnection;

    /** What the catalog that was last asked says of it. Threads race on this, and it is immutable. */
    private @Nullable Verdict verdict;

    /** A page runs the same few statements again and again, so those are read once. */
    static Sql of(String text) {
        if (text.length() > LONGEST_KEPT) {
            return new Sql(text);
        }
        int slot = text.hashCode() & (RECENT.length - 1);
        Sql known = RECENT[slot];
        if (known == null || !known.text.equals(text)) {
            known = new Sql(text);
            RECENT[slot] = known;
        }
        return known;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing the names would cost more than searching them.
    boolean leadsToCodeIn(Catalog catalog) {
        Verdict known = verdict;
        if (known == null || known.catalog != catalog) {
            known = new Verdict(catalog, catalog.leadsToCode(this));
            verdict = known;
        }
        return known.leadsToCode;
    }

    private Sql(String text) {
        this.text = text;
        code = codeOf(text);
        verb = firstWord();
        placeholders = findPlaceholders();
        boolean isKnown = READING.contains(verb) || WRITING.contains(verb) || verb.equals("CALL");
        keepsConnection = !isKnown
                || hasUserVariable()
                || word("GET_LOCK") >= 0
                || word("TEMPORARY") >= 0
                || word("SQL_CALC_FOUND_ROWS") >= 0;
    }

    private static String codeOf(String text) {
        char[] code = text.toCharArray();
        int at = 0;
        while (at < code.length) {
            char c = code[at];
            boolean isQuote = c == '\'' || c == '"' || c == '`';
            int end = isQuote ? endOfQuote(text, at) : endOfComment(text, at);
            if (end > at) {
                Arrays.fill(code, at, end, isQuote ? '"' : ' ');
                at = end;
            } else {
                code[at++] = c >= 'a' && c <= 'z' ? Character.toUpperCase(c) : c;
            }
        }
        return new String(code);
    }

    private static int endOfQuote(String text, int start) {
        char quote = text.charAt(start);
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != quote) {
            at += text.charAt(at) == '\\' && quote != '`' ? 2 : 1;
        }
        return Math.min(at + 1, text.length());
    }

    /** Gives {@code start} if no comment starts there. The server runs those that open with an exclamation mark. */
    private static int endOfComment(String text, int start) {
        char c = text.charAt(start);
        String closer;
        if (c == '/' && text.startsWith("/*", start)) {
            if (text.startsWith("!", start + 2) || text.startsWith("M!", start + 2)) {
                return start;
            }
            closer = "*/";
        } else if (c == '#' || (c == '-' && text.startsWith("--", start) && isSpaceAt(text, start + 2))) {
            closer = "\n";
        } else {
            return start;
        }
        int end = text.indexOf(closer, start + closer.length());
        return end < 0 ? text.length() : end + closer.length();
    }

    private static boolean isSpaceAt(String text, int index) {
        return index >= text.length() || text.charAt(index) <= ' ';
    }

    private boolean isWordAt(int index) {
        return index >= 0 && index < code.length() && Character.isJavaIdentifierPart(code.charAt(index));
    }

    private String firstWord() {
        int start = 0;
        while (start < code.length() && (isSpaceAt(code, start) || code.charAt(start) == '(')) {
            start++;
        }
        int end = start;
        while (isWordAt(end)) {
            end++;
        }
        return code.substring(start, end);
    }

    private int word(String word) {
        int at = code.indexOf(word);
        while (at >= 0 && (isWordAt(at - 1) || isWordAt(at + word.length()))) {
            at = code.indexOf(word, at + 1);
        }
        return at;
    }

    private int[] findPlaceholders() {
        int count = 0;
        for (int at = code.indexOf('?'); at >= 0; at = code.indexOf('?', at + 1)) {
            count++;
        }
        int[] found = new int[count];
        for (int i = 0; i < count; i++) {
            found[i] = code.indexOf('?', i == 0 ? 0 : found[i - 1] + 1);
        }
        return found;
    }

    private boolean hasUserVariable() {
        int at = code.indexOf('@');
        while (at >= 0 && code.startsWith("@@", at)) {
            at = code.indexOf('@', at + 2);
        }
        return at >= 0;
    }

    String text() {
        return text;
    }

    int placeholderCount() {
        return placeholders.length;
    }

    int placeholderAt(int index) {
        return placeholders[index];
    }

    /** Whether later statements of the same script may depend on what this one leaves on the connection. */
    boolean keepsConnection() {
        return keepsConnection;
    }

    Trace trace() {
        if (!keepsConnection) {
            return verb.equals("CALL") || changesStoredCode() ? Trace.RESETTABLE : Trace.NONE;
        }
        return verb.isEmpty() || verb.equals("USE") || word("ROLE") >= 0 ? Trace.LASTING : Trace.RESETTABLE;
    }

    /** Whether it may add a trigger, view or stored function, or change the name that leads to one. */
    boolean changesStoredCode() {
        return (verb.equals("CREATE") || verb.equals("ALTER") || verb.equals("RENAME"))
                && (word("TRIGGER") >= 0 || word("VIEW") >= 0 || word("FUNCTION") >= 0 || word("RENAME") >= 0);
    }

    boolean mayFireTrigger() {
        return verb.equals("WITH") ? word("UPDATE") >= 0 || word("DELETE") >= 0 : !READING.contains(verb);
    }

    boolean onlyReads() {
        return !keepsConnection && READING.contains(verb);
    }

    boolean readsLastInsertId() {
        return word("LAST_INSERT_ID") >= 0;
    }

    /** The group to repeat, if this is an INSERT that ends with one row of values that holds every placeholder. */
    @Nullable
    Group insertGroup() {
        int values = verb.equals("INSERT") ? word("VALUES") : -1;
        int start = values < 0 ? -1 : code.indexOf('(', values);
        if (start < 0
                || !code.substring(values + "VALUES".length(), start).isBlank()
                || placeholders.length == 0
                || placeholders[0] < start) {
            return null;
        }
        int end = start + 1;
        int depth = 1;
        while (depth > 0 && end < code.length()) {
            char c = code.charAt(end++);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        String rest = code.substring(end).strip();
        return depth == 0 && (rest.isEmpty() || rest.equals(";")) ? new Group(start, end) : null;
    }
}
