package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.spi.value.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A statement that is ready for the server.
 *
 * @param sql as the script wrote it
 * @param expanded with one placeholder for each of the parameters
 */
public record BoundStatement(SqlText sql, SqlText expanded, List<Object> parameters) {
    public static BoundStatement of(Dialect dialect, SqlText sql, List<Object> values) {
        if (values.size() != sql.placeholderCount()) {
            throw new Fault("the statement has " + sql.placeholderCount() + " ? placeholders, but " + values.size()
                    + " values are bound");
        }
        for (Object value : values) {
            if (value instanceof BoundValues.Several || value instanceof BoundValues.ListOrJson) {
                List<Object> parameters = new ArrayList<>();
                String text = filled(dialect, sql, values, parameter -> {
                    parameters.add(parameter);
                    return "?";
                });
                return new BoundStatement(sql, dialect.read(text), parameters);
            }
        }
        return new BoundStatement(sql, sql, values);
    }

    public String text() {
        return expanded.text();
    }

    public static String preview(Dialect dialect, SqlText sql, List<Object> values) {
        int extra = values.size() - sql.placeholderCount();
        return filled(dialect, sql, values, dialect::literal) + (extra > 0 ? " /* extra binds: " + extra + " */" : "");
    }

    private static String filled(Dialect dialect, SqlText sql, List<Object> values, Function<Object, String> spelling) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < Math.min(values.size(), sql.placeholderCount()); i++) {
            text.append(sql.text(), copied, sql.placeholderAt(i));
            copied = sql.placeholderAt(i) + 1;
            Object value = values.get(i);
            if (value instanceof BoundValues.ListOrJson array) {
                value = sql.roles().isWholeList(i) ? array.list() : array.json();
            }
            List<Object> list = value instanceof BoundValues.Several several ? several.values() : List.of(value);
            if (list.isEmpty()) {
                dialect.appendEmptyList(text);
            } else {
                text.append(list.stream().map(spelling).collect(Collectors.joining(", ")));
            }
        }
        return text.append(sql.text(), copied, sql.text().length()).toString();
    }
}
