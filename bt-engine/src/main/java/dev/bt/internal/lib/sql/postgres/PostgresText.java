package dev.bt.internal.lib.sql.postgres;

import dev.bt.internal.lib.sql.jdbc.StandardText;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlTokens;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A statement for PostgreSQL. */
final class PostgresText extends StandardText {
    static final Function<String, PostgresText> READER = remembering(PostgresText::new);

    private static final Pattern SESSION_STATE =
            Pattern.compile("\\b(?:SET_CONFIG|SETSEED|PG_(?:TRY_)?ADVISORY_LOCK\\w*)\\b");
    private static final Set<String> STEERING =
            Set.of("BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT", "RELEASE", "SET");

    /** Keywords, types and common functions before a parenthesis, none of which leaves anything in a session. */
    private static final Set<String> HARMLESS =
            Set.of(("SELECT FROM WHERE JOIN ON USING AS IN AND OR NOT ANY ALL SOME EXISTS VALUES"
                            + " OVER FILTER BY GROUP HAVING WHEN THEN ELSE UNION EXCEPT INTERSECT DISTINCT LATERAL BETWEEN LIKE ILIKE ROW ARRAY"
                            + " CAST NUMERIC DECIMAL VARCHAR COUNT SUM AVG MIN MAX COALESCE NULLIF GREATEST LEAST LOWER UPPER LENGTH TRIM CONCAT"
                            + " SUBSTRING REPLACE ABS ROUND FLOOR CEIL NOW DATE DATE_TRUNC EXTRACT TO_CHAR STRING_AGG ARRAY_AGG JSON_AGG JSONB_AGG"
                            + " JSON_BUILD_OBJECT JSONB_BUILD_OBJECT ROW_NUMBER RANK UNNEST GENERATE_SERIES RANDOM")
                    .split(" "));

    private final boolean changesSession;
    private final boolean callsFunction;

    private PostgresText(String text) {
        super(text, Quoting.POSTGRES);
        changesSession = SESSION_STATE.matcher(code()).find();
        SqlTokens tokens = effect() == Effect.NONE && code().indexOf('(') >= 0 ? tokens() : null;
        callsFunction = tokens != null
                && IntStream.range(0, tokens.size())
                        .anyMatch(at -> tokens.is(at + 1, "(")
                                && tokens.name(at) != null
                                && !HARMLESS.contains(tokens.word(at)));
    }

    @Override
    public boolean keepsConnection() {
        return changesSession || super.keepsConnection();
    }

    @Override
    public boolean onlyReads() {
        return !callsFunction && super.onlyReads();
    }

    /** Whether it acts on the transaction itself, and so cannot stand inside a savepoint of BT's. */
    boolean steersTransaction() {
        return STEERING.contains(verb());
    }
}
