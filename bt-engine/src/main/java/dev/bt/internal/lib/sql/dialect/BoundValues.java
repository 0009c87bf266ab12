package dev.bt.internal.lib.sql.dialect;

import dev.bt.internal.exec.sql.SqlFragment;
import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;

/** A bound value: {@code Nil.NULL}, a Boolean, Long, Double, Decimal, String, Date or Bytes. None changes after it is bound. */
public final class BoundValues {
    /** Covers a number, or the type and length of any other value. */
    private static final int FRAMING_BYTES = 16;

    /** Those of {@code bind_list}, which share one placeholder. */
    record Several(List<Object> values) {}

    /** An Array given to {@code bind}. It is spread if it stands alone in {@code IN (...)}, and is JSON elsewhere. */
    record ListOrJson(Several list, String json) {}

    private BoundValues() {}

    /** {@code empty} is bound as {@code absent}. */
    public static Object[] allOf(Object[] values, Object absent) {
        Object[] parameters = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            parameters[i] = values[i] instanceof BtArray array
                    ? new ListOrJson(listOf(array, absent), Values.text(array))
                    : of(values[i], absent);
        }
        return parameters;
    }

    public static Object list(BtArray array, Object absent) {
        return listOf(array, absent);
    }

    private static Several listOf(BtArray array, Object absent) {
        return new Several(
                Arrays.stream(array.toArray()).map(value -> of(value, absent)).toList());
    }

    /** No less than the bytes that the value takes on its way to the server. */
    public static long sizeOf(Object value) {
        if (value instanceof Several several) {
            return several.values().stream().mapToLong(BoundValues::sizeOf).sum();
        } else if (value instanceof ListOrJson array) {
            return Math.max(sizeOf(array.list()), sizeOf(array.json()));
        }
        return FRAMING_BYTES
                + (value instanceof String text
                        ? 3L * text.length()
                        : value instanceof Bytes bytes
                                ? bytes.data().length
                                : value instanceof LibraryValue other
                                        ? other.text().length()
                                        : 0);
    }

    /** No less than the placeholders that the value takes. */
    public static int countOf(Object value) {
        Object spread = value instanceof ListOrJson array ? array.list() : value;
        return spread instanceof Several several ? Math.max(1, several.values().size()) : 1;
    }

    public static Object of(Object value, Object absent) {
        if (value instanceof Long
                || value instanceof Boolean
                || value instanceof Decimal
                || value instanceof DateValue
                || value instanceof Bytes
                || value == Nil.NULL) {
            return value;
        } else if (value instanceof Double number) {
            if (!Double.isFinite(number)) {
                throw new Fault(Values.text(number) + " cannot be bound, since it is no finite number;"
                        + " test it with is_finite(), and bind null if the value is unknown");
            }
            return value;
        } else if (value instanceof SqlFragment) {
            throw new Fault("sql`...` cannot be bound as a value; insert it into another sql`...`");
        }
        return value == Nil.EMPTY ? absent : Values.text(value);
    }

    /** Whether the value is a number to the database. */
    public static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Boolean || value instanceof Decimal;
    }

    /** A Bool as 1 or 0, and a whole Float as an Int. */
    public static Object plainNumber(Object number) {
        boolean isWhole =
                number instanceof Boolean || (number instanceof Double real && real == (double) real.longValue());
        return isWhole ? (Object) Values.toInt(number) : number;
    }

    /** Whether the driver says that the statement expects text there. */
    public static boolean expectsText(PreparedStatement statement, int position) throws SQLException {
        ParameterMetaData expected = statement.getParameterMetaData();
        return isText(expected.getParameterType(position)) && !"JSON".equals(expected.getParameterTypeName(position));
    }

    public static boolean isText(int jdbcType) {
        return switch (jdbcType) {
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.CLOB,
                    Types.BINARY,
                    Types.VARBINARY,
                    Types.LONGVARBINARY -> true;
            default -> false;
        };
    }

    /** The dialect has turned a Date into text already. */
    public static void set(PreparedStatement statement, int position, Object parameter) throws SQLException {
        if (parameter instanceof String text) {
            statement.setString(position, text);
        } else if (parameter instanceof Long number) {
            statement.setLong(position, number);
        } else if (parameter instanceof Double number) {
            statement.setDouble(position, number);
        } else if (parameter instanceof Boolean) {
            statement.setLong(position, Values.toInt(parameter));
        } else if (parameter instanceof Decimal number) {
            statement.setBigDecimal(position, number.toBigDecimal());
        } else if (parameter instanceof Bytes bytes) {
            statement.setBytes(position, bytes.data());
        } else {
            statement.setNull(position, Types.NULL);
        }
    }
}
