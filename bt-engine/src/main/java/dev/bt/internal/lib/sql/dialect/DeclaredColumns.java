package dev.bt.internal.lib.sql.dialect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.lib.sql.text.SqlTokens;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The declared types of the columns that statements name, for a server that does not tell what a value is for. */
public final class DeclaredColumns {
    /**
     * A column's type, such as {@code DECIMAL(10, 2)}.
     *
     * @param name in upper case
     * @param precision 0 if none is declared
     */
    public record ColumnType(String name, int precision, int scale) {
        public static final ColumnType UNKNOWN = new ColumnType("", 0, 0);

        private static final Pattern PARTS = Pattern.compile("([^(]*)(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,3}))?)?");

        static ColumnType of(String declaration) {
            MatchResult parts = PARTS.matcher(declaration).results().findFirst().orElseThrow();
            return new ColumnType(
                    parts.group(1).strip().toUpperCase(Locale.ROOT), number(parts.group(2)), number(parts.group(3)));
        }

        private static int number(@Nullable String digits) {
            return digits == null ? 0 : Integer.parseInt(digits);
        }
    }

    /** How long another client's change to a table may go unnoticed. */
    private static final Duration KEPT = Duration.ofSeconds(2);

    private static final Set<String> BEFORE_TABLE =
            Set.of("FROM", "JOIN", "INTO", "UPDATE", "INSERT", "REPLACE", "IGNORE", "USING", ",", "(");
    private static final int MOST_NAMES = 200;

    private final String query;
    private final Cache<String, Map<String, ColumnType>> known = Caffeine.newBuilder()
            .maximumSize(512)
            .expireAfterWrite(KEPT)
            .executor(Runnable::run)
            .build();

    /** The query gives the table, name, number and type of columns. A list of names takes the place of each {@code @names}. */
    public DeclaredColumns(String query) {
        this.query = query;
    }

    /** The type of the column that a parameter is stored in or compared with. */
    public ColumnType typeFor(BoundStatement bound, int index, Connection connection) throws SQLException {
        return typeOf(bound.expanded().roles().columnOf(index), bound.sql(), connection);
    }

    /** Of several columns with that name, it is that of the table which the statement names first. */
    public ColumnType typeOf(@Nullable String column, SqlText sql, Connection connection) throws SQLException {
        if (column == null) {
            return ColumnType.UNKNOWN;
        }
        Map<String, ColumnType> types = known.getIfPresent(sql.text());
        if (types == null) {
            types = ask(namesIn(sql.tokens()), connection);
            known.put(sql.text(), types);
        }
        return types.getOrDefault(column, ColumnType.UNKNOWN);
    }

    /** To be told of each statement that has run. */
    public void noteRun(SqlText sql) {
        if (sql.changesSchema()) {
            known.invalidateAll();
        }
    }

    /** What may be the names of tables or schemas, of which those in a list of columns come last. */
    private static List<String> namesIn(SqlTokens tokens) {
        return IntStream.range(0, tokens.size())
                .filter(at -> BEFORE_TABLE.contains(tokens.word(at - 1)))
                .boxed()
                .sorted(Comparator.comparing(at -> tokens.word(at - 1).length() == 1))
                .flatMap(at -> tokens.nameParts(at).stream())
                .distinct()
                .limit(MOST_NAMES)
                .toList();
    }

    private Map<String, ColumnType> ask(List<String> names, Connection connection) throws SQLException {
        Map<String, ColumnType> types = new HashMap<>();
        if (names.isEmpty()) {
            return types;
        }
        String[] pieces = query.split("@names", -1);
        Map<String, Map<String, ColumnType>> byTable = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try (PreparedStatement statement =
                connection.prepareStatement(String.join("?" + ", ?".repeat(names.size() - 1), pieces))) {
            for (int i = 0; i < names.size() * (pieces.length - 1); i++) {
                statement.setString(i + 1, names.get(i % names.size()));
            }
            ResultSet rows = statement.executeQuery();
            while (rows.next()) {
                Map<String, ColumnType> table = byTable.computeIfAbsent(rows.getString(1), first -> new HashMap<>());
                ColumnType type = ColumnType.of(rows.getString(4));
                table.put(rows.getString(2).toLowerCase(Locale.ROOT), type);
                table.put("#" + rows.getInt(3), type);
            }
        }
        names.forEach(name -> byTable.getOrDefault(name, Map.of()).forEach(types::putIfAbsent));
        return types;
    }
}
