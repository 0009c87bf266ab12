package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;

/** A bound value: {@code Nil.NULL}, a Long, a Double, a String or Bytes. None of them changes after it is bound. */
public final class BoundValues {
    /** Covers a number, or the type and length of any other value. */
    private static final int FRAMING_BYTES = 16;

    /** Those of {@code bind_list}, which share one placeholder. */
    record Several(List<Object> values) {}

    /** An Array given to {@code bind}. It is spread if it stands alone in {@code IN (...)}, and is JSON elsewhere. */
    record ListOrJson(Several list, String json) {}

    private BoundValues() {}

    static Object[] allOf(Object[] values) {
        Object[] parameters = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            parameters[i] = values[i] instanceof BtArray array
                    ? new ListOrJson(listOf(array), Values.text(array))
                    : of(values[i]);
        }
        return parameters;
    }

    static Several listOf(BtArray array) {
        return new Several(Arrays.stream(array.toArray()).map(BoundValues::of).toList());
    }

    /** No less than the bytes that the value takes on its way to the server. */
    static long sizeOf(Object value) {
        if (value instanceof Several several) {
            return several.values().stream().mapToLong(BoundValues::sizeOf).sum();
        } else if (value instanceof ListOrJson array) {
            return Math.max(sizeOf(array.list()), sizeOf(array.json()));
        }
        return FRAMING_BYTES
                + (value instanceof String text
                        ? 3L * text.length()
                        : value instanceof Bytes bytes ? bytes.data().length : 0);
    }

    /** No less than the placeholders that the value takes. */
    static int countOf(Object value) {
        Object spread = value instanceof ListOrJson array ? array.list() : value;
        return spread instanceof Several several ? Math.max(1, several.values().size()) : 1;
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
