package dev.bt.internal.lib.sql.sqlite;

import dev.bt.internal.lib.date.DateValue;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.ColumnValues;
import dev.bt.internal.lib.sql.dialect.DeclaredColumns;
import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.TimeTexts;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.Nil;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** SQLite stores only integers, doubles, text and bytes. This gives columns their declared types, in both directions. */
final class SqliteValues {
    static final DialectConnection.ColumnReader AS_STORED = SqliteValues::stored;

    private final Connection connection;
    private final DeclaredColumns columns;
    private final ZoneId scriptZone;
    private final boolean isUtc;

    SqliteValues(Connection connection, DeclaredColumns columns, ZoneId scriptZone) {
        this.connection = connection;
        this.columns = columns;
        this.scriptZone = scriptZone;
        isUtc = scriptZone.equals(ZoneOffset.UTC);
    }

    static DeclaredColumns newDeclaredColumns() {
        return new DeclaredColumns("SELECT t.name, c.name, c.cid + 1, c.type"
                + " FROM (SELECT name FROM sqlite_master UNION SELECT name FROM sqlite_temp_master) t, pragma_table_info(t.name) c"
                + " WHERE t.name COLLATE NOCASE IN (@names)");
    }

    private static boolean isTime(String type) {
        return type.equals("DATETIME") || type.startsWith("TIMESTAMP");
    }

    private static boolean isDecimal(String type) {
        return type.startsWith("DECIMAL") || type.equals("NUMERIC");
    }

    /** What is bound for a parameter. Times are stored in UTC, which is what SQLite's own functions take and give. */
    Object bound(BoundStatement bound, int index) throws SQLException {
        Object value = bound.parameters().get(index);
        if (value instanceof Decimal number) {
            return decimal(
                    number.toBigDecimal(),
                    columns.typeFor(bound, index, connection),
                    bound.expanded().roles().isStored(index));
        } else if (value instanceof DateValue date) {
            return time(
                    TimeTexts.boundInstant(date),
                    columns.typeFor(bound, index, connection).name(),
                    bound.expanded().roles().isStored(index));
        }
        Instant instant = !isUtc && value instanceof String text ? TimeTexts.parse(text, scriptZone) : null;
        return instant != null
                        && isTime(columns.typeFor(bound, index, connection).name())
                ? TimeTexts.of(instant, ZoneOffset.UTC)
                : value;
    }

    private String time(Instant instant, String type, boolean isStored) {
        if (type.equals("DATE")) {
            LocalDateTime local = LocalDateTime.ofInstant(instant, scriptZone);
            return isStored || local.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? local.toLocalDate().toString()
                    : TimeTexts.of(local);
        }
        // Any other column is read back as it is, so its text must name the zone.
        return TimeTexts.of(instant, ZoneOffset.UTC) + (isUtc || type.isEmpty() || isTime(type) ? "" : "Z");
    }

    private static Object decimal(BigDecimal given, DeclaredColumns.ColumnType type, boolean isStored)
            throws SQLException {
        BigDecimal number = isStored && isDecimal(type.name()) && type.precision() > 0
                ? given.setScale(type.scale(), RoundingMode.HALF_UP)
                : given;
        if (type.name().contains("TEXT") || type.name().contains("CHAR")) {
            return number.toPlainString();
        }
        BigDecimal least = number.stripTrailingZeros();
        if (least.scale() <= 0 && least.toBigInteger().bitLength() < Long.SIZE) {
            return least.longValue();
        } else if (isStored && isDecimal(type.name()) && least.precision() > ExactDecimals.DIGITS_OF_DOUBLE) {
            throw new SQLException(
                    number.toPlainString() + " has more than the 15 digits that SQLite keeps in this column;"
                            + " make the column through db, with a greater precision");
        }
        // Text would be greater than every number that it is compared with.
        return number.doubleValue();
    }

    DialectConnection.ColumnReader reader(SqliteText sql, ResultSetMetaData metadata, int position)
            throws SQLException {
        SqliteText.Computed computed = sql.selectedAt(position);
        if (computed.isUtcTime()) {
            return reader(new DeclaredColumns.ColumnType("DATETIME", 0, 0));
        } else if (computed.aggregatedColumn() != null) {
            DeclaredColumns.ColumnType type = columns.typeOf(computed.aggregatedColumn(), sql, connection);
            return isDecimal(type.name()) || isTime(type.name()) ? reader(type) : AS_STORED;
        }
        String name = metadata.getColumnTypeName(position).strip();
        int precision = isDecimal(name) ? metadata.getPrecision(position) : 0;
        // This is also what the driver says of an expression whose first value is NULL.
        boolean isUnknown = name.equals("NUMERIC") && precision == 0;
        return isUnknown
                ? AS_STORED
                : reader(new DeclaredColumns.ColumnType(
                        name, precision, precision == 0 ? 0 : metadata.getScale(position)));
    }

    private DialectConnection.ColumnReader reader(DeclaredColumns.ColumnType type) {
        if (isDecimal(type.name())) {
            return converting(value -> {
                Decimal number = Decimal.from(value);
                return number == null
                        ? value
                        : type.precision() == 0
                                ? number
                                : Decimal.of(number.toBigDecimal().setScale(type.scale(), RoundingMode.HALF_UP));
            });
        } else if (isTime(type.name()) && !isUtc) {
            return converting(
                    value -> value instanceof String text ? TimeTexts.moved(text, ZoneOffset.UTC, scriptZone) : value);
        }
        return switch (type.name()) {
            case "BOOL", "BOOLEAN" ->
                converting(value -> value instanceof Long number ? ColumnValues.flag(number) : value);
            case "JSON", "JSONB" ->
                converting(value ->
                        value instanceof String text ? Objects.requireNonNull(ColumnValues.json(text)) : value);
            default -> AS_STORED;
        };
    }

    private static DialectConnection.ColumnReader converting(UnaryOperator<Object> conversion) {
        return (row, position) -> conversion.apply(stored(row, position));
    }

    private static Object stored(ResultSet row, int position) throws SQLException {
        Object value = row.getObject(position);
        if (value instanceof Integer number) {
            return number.longValue();
        }
        return value == null ? Nil.NULL : value instanceof byte[] data ? new Bytes(data) : value;
    }
}
