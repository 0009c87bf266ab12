package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** A bound value: {@code Nil.NULL}, a Long, a Double, a String or Bytes. None of them changes after it is bound. */
public final class BoundValues {
    /** Those of {@code bind_list}, which share one placeholder. */
    record Several(List<Object> values) {}

    private BoundValues() {}

    static Object[] allOf(Object[] values) {
        Object[] parameters = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            parameters[i] = of(values[i]);
        }
        return parameters;
    }

    private static Object of(Object value) {
        if (value instanceof Long || value instanceof Bytes || value == Nil.NULL) {
            return value;
        } else if (value instanceof Double number) {
            return Double.isFinite(number) ? value : Nil.NULL;
        }
        return value instanceof Boolean ? (Object) Values.toInt(value) : Values.text(value);
    }

    public static void set(PreparedStatement statement, int position, Object parameter) throws SQLException {
        if (parameter instanceof String text) {
            statement.setString(position, text);
        } else if (parameter instanceof Long number) {
            statement.setLong(position, number);
        } else if (parameter instanceof Double number) {
            statement.setDouble(position, number);
        } else if (parameter instanceof Bytes bytes) {
            statement.setBytes(position, bytes.data());
        } else {
            statement.setNull(position, Types.NULL);
        }
    }
}
