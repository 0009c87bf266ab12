package dev.bt.internal.lib.jobs;

import com.github.kagkarlsson.scheduler.jdbc.DefaultJdbcCustomization;
import com.github.kagkarlsson.scheduler.serializer.Serializer;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has db-scheduler use a {@link JobTable} alike on every database, with text for data and numbers for times. */
final class JobColumns extends DefaultJdbcCustomization implements Serializer {
    private final Supplier<String> wanted;

    /** @param wanted the condition for the rows that this node would take now */
    JobColumns(Supplier<String> wanted) {
        super(true);
        this.wanted = wanted;
    }

    @Override
    public String createSelectDueQuery(String table, int limit, String andCondition, boolean byPriority) {
        return super.createSelectDueQuery(table, limit, andCondition + " and " + wanted.get(), byPriority);
    }

    @Override
    public String getQueryLimitPart(int limit) {
        return " limit " + limit;
    }

    @Override
    public void setInstant(PreparedStatement statement, int index, @Nullable Instant value) throws SQLException {
        if (value == null) {
            statement.setNull(index, Types.BIGINT);
        } else {
            statement.setLong(index, value.toEpochMilli());
        }
    }

    @Override
    public @Nullable Instant getInstant(ResultSet rows, String column) throws SQLException {
        long millis = rows.getLong(column);
        return rows.wasNull() ? null : Instant.ofEpochMilli(millis);
    }

    @Override
    public void setTaskData(PreparedStatement statement, int index, byte[] value) throws SQLException {
        statement.setString(index, deserialize(String.class, value));
    }

    @Override
    public byte[] getTaskData(ResultSet rows, String column) throws SQLException {
        return serialize(rows.getString(column));
    }

    @Override
    public byte[] serialize(Object text) {
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public <T> T deserialize(Class<T> type, byte[] text) {
        return type.cast(new String(text, StandardCharsets.UTF_8));
    }
}
