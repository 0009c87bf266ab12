package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.sql.dialect.BoundValues;
import dev.bt.internal.value.Bytes;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.regex.Pattern;

/**
 * MySQL fits a prepared statement to the values that it gets, and converts later values to those types. It also reads
 * text as a number or a date where it expects one. So a statement is used again only for values of the same types.
 */
final class BoundTypes {
    private static final char OTHER_TEXT = 's';
    private static final List<Pattern> TEXT_FORMS = List.of(
            Pattern.compile("\\d{1,18}"),
            Pattern.compile("\\d{1,18}\\.\\d{1,18}"),
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d"),
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d"));

    private BoundTypes() {}

    /** One character for each value. */
    static String of(List<Object> parameters) {
        StringBuilder types = new StringBuilder(parameters.size());
        for (Object parameter : parameters) {
            types.append(typeOf(parameter));
        }
        return types.toString();
    }

    private static char typeOf(Object parameter) {
        if (parameter instanceof Long number) {
            return number < 0 ? 'm' : 'i';
        } else if (parameter instanceof Boolean) {
            return 'i';
        } else if (parameter instanceof Decimal) {
            return 'd';
        } else if (parameter instanceof DateValue) {
            return 't';
        } else if (parameter instanceof String text) {
            boolean startsWithDigit = !text.isEmpty() && text.charAt(0) <= '9';
            for (int form = 0; startsWithDigit && form < TEXT_FORMS.size(); form++) {
                if (TEXT_FORMS.get(form).matcher(text).matches()) {
                    return (char) ('0' + form);
                }
            }
            return OTHER_TEXT;
        }
        return parameter instanceof Double ? 'f' : parameter instanceof Bytes ? 'b' : 'n';
    }

    /** False if the server may read some value as a type that {@code types} does not show, as with {@code '1e3'}. */
    static boolean areCertain(String types, PreparedStatement statement) throws SQLException {
        for (int i = 0; i < types.length(); i++) {
            if ((types.charAt(i) == OTHER_TEXT || types.charAt(i) == 'b') && isReadAsNumberOrTime(statement, i + 1)) {
                return false;
            }
        }
        return true;
    }

    /** MariaDB expects no type. */
    private static boolean isReadAsNumberOrTime(PreparedStatement statement, int position) throws SQLException {
        int type = statement.getParameterMetaData().getParameterType(position);
        return type != Types.NULL && !BoundValues.isText(type);
    }
}
