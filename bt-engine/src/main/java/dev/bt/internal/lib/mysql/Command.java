package dev.bt.internal.lib.mysql;

import dev.bt.spi.value.Fault;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A statement that is ready for the server.
 *
 * @param sql as the script wrote it
 * @param text with one placeholder for each of the parameters
 */
record Command(Sql sql, String text, List<Object> parameters) {
    /** With {@code NULL} in its place, {@code NOT IN} would match nothing either. */
    private static final String EMPTY_LIST = "SELECT NULL FROM DUAL WHERE FALSE";

    static Command of(Sql sql, List<Object> values) {
        if (values.size() != sql.placeholderCount()) {
            throw new Fault("the statement has " + sql.placeholderCount() + " ? placeholders, but " + values.size()
                    + " values are bound");
        }
        for (Object value : values) {
            if (value instanceof Parameter.Several) {
                List<Object> parameters = new ArrayList<>();
                String text = filled(sql, values, parameter -> {
                    parameters.add(parameter);
                    return "?";
                });
                return new Command(sql, text, parameters);
            }
        }
        return new Command(sql, sql.text(), values);
    }

    static String preview(Sql sql, List<Object> values) {
        int extra = values.size() - sql.placeholderCount();
        return filled(sql, values, Parameter::literal) + (extra > 0 ? " /* extra binds: " + extra + " */" : "");
    }

    private static String filled(Sql sql, List<Object> values, Function<Object, String> spelling) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int i = 0; i < Math.min(values.size(), sql.placeholderCount()); i++) {
            text.append(sql.text(), copied, sql.placeholderAt(i));
            copied = sql.placeholderAt(i) + 1;
            List<Object> list =
                    values.get(i) instanceof Parameter.Several several ? several.values() : List.of(values.get(i));
            text.append(
                    list.isEmpty() ? EMPTY_LIST : list.stream().map(spelling).collect(Collectors.joining(", ")));
        }
        return text.append(sql.text(), copied, sql.text().length()).toString();
    }

    void bindTo(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            Parameter.set(statement, i + 1, parameters.get(i));
        }
    }
}
