package dev.bt.internal.lib.sql.mysql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.lib.sql.core.SqlText;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a statement, and what can be told from it without a server. */
final class MysqlText implements SqlText {
    private record Verdict(Catalog catalog, boolean leadsToCode) {}

    private static final int LONGEST_KEPT = 2000;
    private static final Cache<String, MysqlText> RECENT = Caffeine.newBuilder()
            .maximumSize(512)
            // The common pool's threads would outlive the webapp.
            .executor(Runnable::run)
            .build();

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

    private static final Set<String> CHANGING_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "LOAD");
    private static final Set<String> COMMITTING =
            Set.of("COMMIT", "CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "LOCK");
    private static final Pattern AUTO_COMMIT =
            Pattern.compile("(?<!GLOBAL[ .])\\bAUTOCOMMIT\\s*:?=\\s*(?:(0|OFF|FALSE)|1|ON|TRUE)\\b");

    /** What tells of the statement before, whoever ran it. */
    private static final Pattern EARLIER_RESULT = Pattern.compile(
            "\\b(?:LAST_INSERT_ID|IDENTITY|ROW_COUNT|FOUND_ROWS|WARNINGS|ERRORS|WARNING_COUNT|ERROR_COUNT)\\b");

    private static final Pattern SEQUENCE = Pattern.compile("\\b(?:NEXTVAL|SETVAL|NEXT\\s+VALUE\\s+FOR)\\b");

    private final String text;

    /** The text in upper case, with comments turned to spaces and anything quoted to quotes. */
    private final String code;

    private final String verb;
    private final int[] placeholders;
    private final boolean keepsConnection;
    private final boolean advancesSequence;
    private final boolean readsEarlierResult;

    /** Made when first needed. */
    private volatile @Nullable Placeholders roles;

    /** What the catalog that was last asked says of it. Threads race on this, and it is immutable. */
    private @Nullable Verdict verdict;

    /** A page runs the same few statements again and again, so those are read once. */
    static MysqlText of(String text) {
        return text.length() > LONGEST_KEPT ? new MysqlText(text) : RECENT.get(text, MysqlText::new);
    }

    /** A dialect gets back only what it has read itself. */
    static MysqlText of(SqlText sql) {
        return (MysqlText) sql;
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

    private MysqlText(String text) {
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
        advancesSequence = SEQUENCE.matcher(code).find();
        readsEarlierResult = EARLIER_RESULT.matcher(code).find();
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

    @Override
    public String text() {
        return text;
    }

    @Override
    public int placeholderCount() {
        return placeholders.length;
    }

    @Override
    public int placeholderAt(int index) {
        return placeholders[index];
    }

    @Override
    public boolean keepsConnection() {
        return keepsConnection;
    }

    Trace trace() {
        if (!keepsConnection) {
            return verb.equals("CALL") || advancesSequence || changesStoredCode() ? Trace.RESETTABLE : Trace.NONE;
        }
        return verb.isEmpty() || verb.equals("USE") || word("ROLE") >= 0 ? Trace.LASTING : Trace.RESETTABLE;
    }

    /** Whether it may add a trigger, view, stored function or default from a sequence, or change the name that leads to one. */
    boolean changesStoredCode() {
        return (verb.equals("CREATE") || verb.equals("ALTER") || verb.equals("RENAME"))
                && (word("TRIGGER") >= 0
                        || word("VIEW") >= 0
                        || word("FUNCTION") >= 0
                        || word("RENAME") >= 0
                        || advancesSequence);
    }

    boolean mayFireTrigger() {
        return verb.equals("WITH") ? word("UPDATE") >= 0 || word("DELETE") >= 0 : !READING.contains(verb);
    }

    @Override
    public boolean onlyReads() {
        return !keepsConnection && !advancesSequence && READING.contains(verb);
    }

    boolean readsEarlierResult() {
        return readsEarlierResult;
    }

    boolean advancesSequence() {
        return advancesSequence;
    }

    Placeholders roles() {
        Placeholders known = roles;
        if (known == null) {
            known = new Placeholders(code);
            roles = known;
        }
        return known;
    }

    @Override
    public boolean isWholeList(int index) {
        return roles().isWholeList(index);
    }

    @Override
    public Effect effect() {
        boolean chains = word("CHAIN") >= 0 && word("NO") < 0;
        if (CHANGING_ROWS.contains(verb) || (verb.equals("WITH") && mayFireTrigger() && word("FOR") < 0)) {
            return Effect.WRITES;
        } else if (COMMITTING.contains(verb) && word("TEMPORARY") < 0) {
            return verb.equals("COMMIT") && chains ? Effect.BEGINS : Effect.COMMITS;
        }
        return switch (verb) {
            case "CALL" -> Effect.CALLS;
            case "BEGIN" -> word("ATOMIC") < 0 ? Effect.BEGINS : Effect.CALLS;
            case "START" -> word("TRANSACTION") >= 0 ? Effect.BEGINS : Effect.NONE;
            case "ROLLBACK" -> word("TO") >= 0 ? Effect.NONE : chains ? Effect.BEGINS : Effect.ROLLS_BACK;
            case "SET" -> effectOfSetting();
            default -> Effect.NONE;
        };
    }

    private Effect effectOfSetting() {
        Matcher setting = AUTO_COMMIT.matcher(code);
        if (!setting.find()) {
            return Effect.NONE;
        }
        return setting.group(1) != null ? Effect.STOPS_AUTO_COMMIT : Effect.STARTS_AUTO_COMMIT;
    }

    @Override
    public @Nullable Group insertGroup() {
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
