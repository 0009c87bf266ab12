package dev.bt.internal.lib.sql.jdbc;

import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlScript;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.value.Fault;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** A statement in SQL that is near the standard. */
public class StandardText extends SqlText {
    private static final Set<String> READING = Set.of("SELECT", "VALUES", "TABLE", "WITH", "SHOW", "EXPLAIN");
    private static final Set<String> CHANGING_ROWS = Set.of("INSERT", "UPDATE", "DELETE", "REPLACE", "MERGE");

    /** They may write, whatever count they report. */
    private static final Set<String> CHANGING_MORE = Set.of(
            "CREATE",
            "ALTER",
            "DROP",
            "TRUNCATE",
            "CALL",
            "DO",
            "COMMENT",
            "GRANT",
            "REVOKE",
            "ANALYZE",
            "VACUUM",
            "REINDEX",
            "REFRESH");

    private static final Pattern TEMPORARY =
            Pattern.compile("\\b(?:CREATE|LOCAL|GLOBAL|INTO|REPLACE)\\s+TEMP(?:ORARY)?\\b|\\b(?:PG_)?TEMP\\.");

    private final Effect effect;
    private final boolean keepsConnection;

    public StandardText(String text, Quoting quoting) {
        super(text, quoting);
        int semicolon = code().indexOf(';');
        if (semicolon >= 0
                && !code().substring(semicolon + 1).isBlank()
                && SqlScript.split(text, quoting).size() > 1) {
            throw new Fault(
                    "a call runs one statement, but this text has several; run each by itself, or put them in a file for db.migrate()");
        }
        effect = findEffect();
        boolean isKnown = READING.contains(verb()) || CHANGING_ROWS.contains(verb()) || CHANGING_MORE.contains(verb());
        keepsConnection =
                !isKnown || (effect != Effect.NONE && TEMPORARY.matcher(code()).find());
    }

    private Effect findEffect() {
        if (CHANGING_ROWS.contains(verb()) || (READING.contains(verb()) && hidesWrite())) {
            return Effect.WRITES;
        }
        Effect afterEnd = has("CHAIN") && !has("NO") ? Effect.BEGINS : null;
        return switch (verb()) {
            case "BEGIN", "START" -> Effect.BEGINS;
            case "COMMIT", "END" -> Objects.requireNonNullElse(afterEnd, Effect.COMMITS);
            case "ROLLBACK", "ABORT" ->
                has("TO") ? Effect.NONE : Objects.requireNonNullElse(afterEnd, Effect.ROLLS_BACK);
            default -> CHANGING_MORE.contains(verb()) ? Effect.CALLS : Effect.NONE;
        };
    }

    private boolean hidesWrite() {
        return has("INTO") || has("DELETE") || (has("UPDATE") && has("SET"));
    }

    @Override
    public final Effect effect() {
        return effect;
    }

    @Override
    public boolean keepsConnection() {
        return keepsConnection;
    }

    @Override
    public boolean onlyReads() {
        return effect == Effect.NONE && !keepsConnection();
    }
}
