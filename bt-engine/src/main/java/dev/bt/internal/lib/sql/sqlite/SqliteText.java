package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.sql.jdbc.StandardText;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlTokens;
import dev.bt.spi.value.Fault;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A statement for SQLite. */
final class SqliteText extends StandardText {
    static final Function<String, SqliteText> READER = remembering(SqliteText::new);

    private static final Set<String> AGGREGATES = Set.of("SUM", "TOTAL", "MIN", "MAX");

    /** What a column of the result is computed from. SQLite itself tells the types of plain columns only. */
    record Computed(@Nullable String aggregatedColumn, boolean isUtcTime) {
        static final Computed OTHER = new Computed(null, false);
    }

    private final boolean readsLastId;
    private final List<Computed> selected;

    private SqliteText(String text) {
        super(text, Quoting.SQLITE);
        readsLastId = has("LAST_INSERT_ROWID") || has("CHANGES");
        boolean mayCompute = effect() == Effect.NONE && (code().indexOf('(') >= 0 || has("CURRENT_TIMESTAMP"));
        selected = mayCompute ? selectedIn(tokens()) : List.of();
    }

    /** Up to the first star, after which positions are unknown. */
    private static List<Computed> selectedIn(SqlTokens tokens) {
        List<Computed> columns = new ArrayList<>();
        int select = tokens.find("SELECT");
        int end = tokens.find("FROM") < 0 ? tokens.size() : tokens.find("FROM");
        for (int at = select + 1; select >= 0 && at < end && !tokens.is(at, "*") && !tokens.is(at + 1, "*"); ) {
            int next = Math.min(tokens.nextMember(at), end + 1);
            columns.add(computed(tokens, at, next - 1));
            at = next;
        }
        return columns;
    }

    private static Computed computed(SqlTokens tokens, int first, int end) {
        int last = tokens.is(end - 2, "AS")
                ? end - 3
                : end - first > 1 && tokens.name(end - 1) != null ? end - 2 : end - 1;
        boolean hasDefault = (tokens.is(first, "COALESCE") || tokens.is(first, "IFNULL")) && last - first == 8;
        int call = hasDefault ? first + 2 : first;
        if (AGGREGATES.contains(tokens.word(call)) && tokens.is(call + 3, ")") && (hasDefault || last == call + 3)) {
            return new Computed(tokens.name(call + 2), false);
        }
        boolean isTime = tokens.is(first, "DATETIME") || tokens.is(first, "CURRENT_TIMESTAMP");
        return new Computed(
                null,
                isTime
                        && IntStream.rangeClosed(first, last)
                                .noneMatch(at -> tokens.source(at).equalsIgnoreCase("'localtime'")));
    }

    Computed selectedAt(int position) {
        return position <= selected.size() ? selected.get(position - 1) : Computed.OTHER;
    }

    boolean readsLastId() {
        return readsLastId;
    }

    @Override
    public @Nullable Path file(List<Object> parameters) {
        if (!verb().equals("ATTACH") && !(verb().equals("VACUUM") && has("INTO"))) {
            return null;
        }
        SqlTokens tokens = tokens();
        int at = verb().equals("VACUUM")
                ? tokens.find("INTO") + 1
                : tokens.find("ATTACH") + (tokens.find("DATABASE") < 0 ? 1 : 2);
        String given = at < tokens.size() ? tokens.source(at) : "";
        String name = given.matches("'[^']*'")
                ? given.substring(1, given.length() - 1)
                : given.equals("?") && !parameters.isEmpty() && parameters.get(0) instanceof String bound
                        ? bound
                        : "file:";
        if (name.startsWith("file:")
                || name.indexOf(0) >= 0
                || !Set.of("", ";", "AS").contains(tokens.word(at + 1))) {
            throw new Fault(verb() + " needs a plain path, as one string or one bound value");
        }
        return name.isEmpty() || name.equals(":memory:")
                ? null
                : Path.of(name).toAbsolutePath().normalize();
    }
}
