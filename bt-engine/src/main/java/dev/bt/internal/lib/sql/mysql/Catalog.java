package dev.bt.internal.lib.sql.mysql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The names through which a statement can reach stored code. Any doubt counts as reaching it, which costs only a reset.
 *
 * @param whenRead stored functions, and the views that may call one
 * @param whenWritten tables with a trigger, and all views, since one may stand for such a table
 * @param withSequence tables with a default from a MariaDB sequence, whose last value stays on the connection
 */
record Catalog(Set<String> whenRead, Set<String> whenWritten, Set<String> withSequence) {
    /** Stands for a name that every statement is taken to hold. */
    private static final String ANY = "";

    static final Catalog UNKNOWN = new Catalog(Set.of(ANY), Set.of(ANY), Set.of());

    /** The schema sys has views named like common columns, such as version, so it goes by its own name instead. */
    private static final String OBJECTS = """
            SELECT 'function', routine_schema, routine_name, '' FROM information_schema.routines
                WHERE routine_type = 'FUNCTION' AND (routine_schema <> 'sys' OR DATABASE() = 'sys')
            UNION ALL SELECT 'view', table_schema, table_name, view_definition FROM information_schema.views
                WHERE table_schema <> 'sys' OR DATABASE() = 'sys'
            UNION ALL SELECT 'trigger', event_object_schema, event_object_table, '' FROM information_schema.triggers""";

    private static final String SEQUENCES =
            "SELECT 1 FROM information_schema.tables WHERE table_type = 'SEQUENCE' LIMIT 1";
    private static final String SEQUENCE_DEFAULTS = """
            SELECT table_name FROM information_schema.columns WHERE column_default LIKE '%nextval(%'
                AND table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')""";

    /** The server hides triggers from an account without the TRIGGER privilege, and tables that it was not granted. */
    private static final Pattern PARTIAL_GRANT = Pattern.compile(
            "^REVOKE |[`\"] TO |^GRANT (?![^`\"*]*\\bTRIGGER\\b)[^`\"*]*\\b(?:INSERT|UPDATE|DELETE)\\b");

    /** The definition is as the server rewrote it, where only the name of a stored function is quoted in a call. */
    private record View(String schema, String name, String definition) {
        private static final Pattern CALL = Pattern.compile("`\\(|(?i:get_lock|nextval|setval)\\(");
        private static final Pattern SOURCE_SCHEMA = Pattern.compile("(?:from|join) \\(*`([^`]+)`\\.");

        boolean mayCall(Set<String> callers) {
            return definition.isEmpty()
                    || CALL.matcher(definition).find()
                    || SOURCE_SCHEMA.matcher(definition).results().anyMatch(from -> !schema.equals(from.group(1)))
                    || !Collections.disjoint(callers, wordsOf(definition));
        }
    }

    static Catalog read(Connection connection) throws SQLException {
        Set<String> whenRead = new HashSet<>(Set.of("SYS"));
        Set<String> whenWritten = new HashSet<>();
        List<View> views = new ArrayList<>();
        boolean isPartial;
        Set<String> withSequence;
        try (Statement statement = connection.createStatement()) {
            isPartial = hasPartialGrant(statement);
            boolean isMariaDb =
                    connection.getMetaData().getDatabaseProductVersion().contains("MariaDB");
            withSequence = isMariaDb ? tablesWithSequence(statement) : Set.of();
            whenWritten.addAll(withSequence);
            ResultSet rows = statement.executeQuery(OBJECTS);
            while (rows.next()) {
                String kind = rows.getString(1);
                String name = keyOf(rows.getString(3));
                (kind.equals("function") ? whenRead : whenWritten).add(name);
                if (kind.equals("view")) {
                    views.add(new View(rows.getString(2), name, Objects.requireNonNullElse(rows.getString(4), "")));
                }
            }
        }
        for (boolean hasGrown = true; hasGrown; ) {
            hasGrown = false;
            for (View view : views) {
                hasGrown |= (isPartial || view.mayCall(whenRead)) && whenRead.add(view.name());
            }
        }
        return new Catalog(whenRead, isPartial ? Set.of(ANY) : whenWritten, withSequence);
    }

    /** Listing columns is slow, and most servers have no sequence. */
    private static Set<String> tablesWithSequence(Statement statement) throws SQLException {
        Set<String> tables = new HashSet<>();
        if (statement.executeQuery(SEQUENCES).next()) {
            ResultSet rows = statement.executeQuery(SEQUENCE_DEFAULTS);
            while (rows.next()) {
                tables.add(keyOf(rows.getString(1)));
            }
        }
        return tables;
    }

    private static boolean hasPartialGrant(Statement statement) throws SQLException {
        ResultSet grants = statement.executeQuery("SHOW GRANTS");
        while (grants.next()) {
            String grant = grants.getString(1);
            if (grant.contains(" ON ")
                    && !grant.startsWith("GRANT PROXY ")
                    && !grant.startsWith("GRANT EXECUTE ON ")
                    && PARTIAL_GRANT.matcher(grant).find()) {
                return true;
            }
        }
        return false;
    }

    /** A quoted name may be several words, of which a statement that uses it holds each. */
    private static String keyOf(String name) {
        return wordsOf(name).stream()
                .max(Comparator.comparingInt(String::length))
                .orElse(ANY);
    }

    /** Quotes are searched too, since the SQL mode decides which hold a name. A version comment puts digits in front. */
    private static List<String> wordsOf(String text) {
        String upper = text.toUpperCase(Locale.ROOT);
        List<String> words = new ArrayList<>();
        int start = 0;
        for (int at = 0; at <= upper.length(); at++) {
            char c = at < upper.length() ? upper.charAt(at) : ' ';
            if (!Character.isLetter(c) && c != '_' && !(at > start && Character.isDigit(c))) {
                if (at > start) {
                    words.add(upper.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    boolean leadsToCode(MysqlText sql) {
        List<String> words = wordsOf(sql.text());
        words.add(ANY);
        return !Collections.disjoint(whenRead, words)
                || (sql.mayFireTrigger() && !Collections.disjoint(whenWritten, words));
    }

    boolean advancesSequence(MysqlText sql) {
        return !withSequence.isEmpty()
                && sql.mayFireTrigger()
                && !Collections.disjoint(withSequence, wordsOf(sql.text()));
    }
}
