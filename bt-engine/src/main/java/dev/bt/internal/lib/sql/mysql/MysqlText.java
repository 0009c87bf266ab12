package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlText;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text of a statement, and what can be told from it without a server. */
final class MysqlText extends SqlText {
    private record Verdict(Catalog catalog, boolean leadsToCode) {}

    private static final Function<String, MysqlText> READER = remembering(MysqlText::new);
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

    private final String code;

    private final String verb;
    private final boolean keepsConnection;
    private final boolean advancesSequence;
    private final boolean readsEarlierResult;

    /** What the catalog that was last asked says of it. Threads race on this, and it is immutable. */
    private @Nullable Verdict verdict;

    static MysqlText of(String text) {
        return READER.apply(text);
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
        super(text, Quoting.MYSQL);
        code = code();
        verb = verb();
        boolean isKnown = READING.contains(verb) || WRITING.contains(verb) || verb.equals("CALL");
        keepsConnection =
                !isKnown || hasUserVariable() || has("GET_LOCK") || has("TEMPORARY") || has("SQL_CALC_FOUND_ROWS");
        advancesSequence = SEQUENCE.matcher(code).find();
        readsEarlierResult = EARLIER_RESULT.matcher(code).find();
    }

    private boolean hasUserVariable() {
        int at = code.indexOf('@');
        while (at >= 0 && code.startsWith("@@", at)) {
            at = code.indexOf('@', at + 2);
        }
        return at >= 0;
    }

    @Override
    public boolean keepsConnection() {
        return keepsConnection;
    }

    Trace trace() {
        if (!keepsConnection) {
            return verb.equals("CALL") || advancesSequence || changesStoredCode() ? Trace.RESETTABLE : Trace.NONE;
        }
        return verb.isEmpty() || verb.equals("USE") || has("ROLE") ? Trace.LASTING : Trace.RESETTABLE;
    }

    /** Whether it may add a trigger, view, stored function or default from a sequence, or change the name that leads to one. */
    boolean changesStoredCode() {
        return (verb.equals("CREATE") || verb.equals("ALTER") || verb.equals("RENAME"))
                && (has("TRIGGER") || has("VIEW") || has("FUNCTION") || has("RENAME") || advancesSequence);
    }

    boolean mayFireTrigger() {
        return verb.equals("WITH") ? has("UPDATE") || has("DELETE") : !READING.contains(verb);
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

    @Override
    public Effect effect() {
        boolean chains = has("CHAIN") && !has("NO");
        if (CHANGING_ROWS.contains(verb) || (verb.equals("WITH") && mayFireTrigger() && !has("FOR"))) {
            return Effect.WRITES;
        } else if (COMMITTING.contains(verb) && !has("TEMPORARY")) {
            return verb.equals("COMMIT") && chains ? Effect.BEGINS : Effect.COMMITS;
        }
        return switch (verb) {
            case "CALL" -> Effect.CALLS;
            case "BEGIN" -> !has("ATOMIC") ? Effect.BEGINS : Effect.CALLS;
            case "START" -> has("TRANSACTION") ? Effect.BEGINS : Effect.NONE;
            case "ROLLBACK" -> has("TO") ? Effect.NONE : chains ? Effect.BEGINS : Effect.ROLLS_BACK;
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
}
