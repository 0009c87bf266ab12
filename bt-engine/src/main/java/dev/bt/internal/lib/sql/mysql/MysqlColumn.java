package dev.bt.internal.lib.sql.mysql;

import dev.bt.internal.lib.json.JsonReader;
import dev.bt.internal.lib.sql.core.DialectConnection;
import dev.bt.internal.lib.sql.core.ResultRows;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Base64;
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

    private static final int FLOAT_DIGITS = 6;
    private static final String ZERO_DATE = "0000-00-00";
    private static final int TO_THE_MINUTE = "2000-01-01 00:00".length();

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
            case BOOL -> flag(row.getLong(position));
            case BITS -> ResultRows.unsigned(row.getLong(position));
            case FLOAT -> widened(row.getFloat(position));
            case DOUBLE -> row.getDouble(position);
            case UNSIGNED, DECIMAL -> decimal(row.getBigDecimal(position));
            case DATE, DATE_TIME -> date(row, position);
            case TIME -> withShortFraction(withAsciiDigits(row.getString(position)));
            case JSON -> json(row.getString(position));
            case BINARY -> base64(row.getBytes(position));
        };
        return value == null || row.wasNull() ? Nil.NULL : value;
    }

    private static Object flag(long number) {
        return number == 0 || number == 1 ? (Object) (number == 1) : (Object) number;
    }

    /** The shortest decimal that is stored as this value. Before Java 19, {@code Float.toString} may give a longer one. */
    private static double widened(float number) {
        BigDecimal exact = new BigDecimal(number);
        for (int digits = FLOAT_DIGITS; ; digits++) {
            double rounded = exact.round(new MathContext(digits)).doubleValue();
            if ((float) rounded == number) {
                return rounded;
            }
        }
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

    private @Nullable Object decimal(@Nullable BigDecimal number) {
        if (number == null) {
            return null;
        }
        return this == UNSIGNED ? ResultRows.unsigned(number.longValue()) : number.toPlainString();
    }

    /** The driver makes text slowly, so it is asked only for what is no day of the calendar, such as 2024-00-00. */
    private @Nullable String date(ResultSet row, int position) throws SQLException {
        try {
            if (this == DATE) {
                return Objects.toString(row.getObject(position, LocalDate.class), null);
            }
            LocalDateTime time = row.getObject(position, LocalDateTime.class);
            String text = time == null ? null : time.toString().replace('T', ' ');
            return text != null && text.length() == TO_THE_MINUTE ? text + ":00" : text;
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

    private static @Nullable Object json(@Nullable String text) {
        return text == null ? null : Objects.requireNonNullElse(JsonReader.parse(text), text);
    }

    private static @Nullable String base64(byte @Nullable [] data) {
        return data == null ? null : Base64.getEncoder().encodeToString(data);
    }
}
