package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.sql.dialect.ColumnValues;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the values of one column become script values. */
enum MysqlColumn implements DialectConnection.ColumnReader {
    BOOL,
    INT,
    BITS,
    UNSIGNED,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    DATE_TIME,
    TIME,
    JSON,
    BINARY,
    TEXT;

    private static final String ZERO_DATE = "0000-00-00";

    static MysqlColumn of(ResultSetMetaData metadata, int position, boolean hidesTinyInts) throws SQLException {
        String name = metadata.getColumnTypeName(position);
        return switch (metadata.getColumnType(position)) {
            case Types.BOOLEAN -> BOOL;
            case Types.BIT -> hidesTinyInts && metadata.getPrecision(position) == 1 ? BOOL : BITS;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> INT;
            case Types.BIGINT -> metadata.isSigned(position) ? INT : UNSIGNED;
            case Types.REAL -> FLOAT;
            case Types.FLOAT, Types.DOUBLE -> DOUBLE;
            case Types.DECIMAL, Types.NUMERIC -> DECIMAL;
            case Types.DATE -> name.equals("YEAR") ? INT : DATE;
            case Types.TIMESTAMP -> DATE_TIME;
            case Types.TIME -> TIME;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BINARY;
            default -> name.equals("JSON") ? JSON : TEXT;
        };
    }

    @Override
    public Object read(ResultSet row, int position) throws SQLException {
        Object value = switch (this) {
            case TEXT -> row.getString(position);
            case INT -> row.getLong(position);
            case BOOL -> ColumnValues.flag(row.getLong(position));
            case BITS -> ColumnValues.unsigned(row.getLong(position));
            case FLOAT -> ColumnValues.widened(row.getFloat(position));
            case DOUBLE -> row.getDouble(position);
            case UNSIGNED -> unsigned(row.getBigDecimal(position));
            case DECIMAL -> ColumnValues.decimal(row.getBigDecimal(position));
            case DATE, DATE_TIME -> date(row, position);
            case TIME -> withShortFraction(withAsciiDigits(row.getString(position)));
            case JSON -> ColumnValues.json(row.getString(position));
            case BINARY -> ColumnValues.bytes(row.getBytes(position));
        };
        return value == null || row.wasNull() ? Nil.NULL : value;
    }

    /** The driver formats times in the JVM's locale. */
    private static @Nullable String withAsciiDigits(@Nullable String text) {
        if (text == null) {
            return null;
        }
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Character.isDigit(chars[i]) ? Character.forDigit(Character.digit(chars[i], 10), 10) : chars[i];
        }
        return new String(chars);
    }

    private static @Nullable Object unsigned(@Nullable BigDecimal number) {
        return number == null ? null : ColumnValues.unsigned(number.longValue());
    }

    /** The driver makes text slowly, so it is asked only for what is no day of the calendar, such as 2024-00-00. */
    private @Nullable String date(ResultSet row, int position) throws SQLException {
        try {
            if (this == DATE) {
                return Objects.toString(row.getObject(position, LocalDate.class), null);
            }
            LocalDateTime time = row.getObject(position, LocalDateTime.class);
            return time == null ? null : TimeTexts.of(time);
        } catch (SQLException | DateTimeException e) {
            String text = withAsciiDigits(row.getString(position));
            return text == null || text.startsWith(ZERO_DATE) ? null : withShortFraction(text);
        }
    }

    /** No digits, three or six, whichever is the least that loses nothing. */
    private static @Nullable String withShortFraction(@Nullable String time) {
        int dot = time == null ? -1 : time.indexOf('.');
        if (time == null || dot < 0) {
            return time;
        }
        String micros = (time + "000000").substring(dot, dot + 7);
        return time.substring(0, dot)
                + (micros.equals(".000000") ? "" : micros.endsWith("000") ? micros.substring(0, 4) : micros);
    }
}
