package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Shape;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** What one or more statements changed. The id is unsigned. */
record Changes(long rowsAffected, long lastInsertId) {
    static final Changes NONE = new Changes(0, 0);

    private static final Shape REPORT =
            Shape.of(List.of("total", "rows_affected", "last_insert_id", "batch_count", "batch_size", "workers"));

    static Changes read(PreparedStatement statement, boolean hasRows, DialectConnection dialect) throws SQLException {
        if (hasRows) {
            ResultRows.read(statement, true, 0, dialect);
            return NONE;
        }
        long count = Math.max(0, statement.getLargeUpdateCount());
        try (ResultSet keys = statement.getGeneratedKeys()) {
            return new Changes(count, keys.next() ? keys.getBigDecimal(1).longValue() : 0);
        }
    }

    Changes plus(Changes other) {
        boolean isLarger = Long.compareUnsigned(lastInsertId, other.lastInsertId) > 0;
        return new Changes(rowsAffected + other.rowsAffected, isLarger ? lastInsertId : other.lastInsertId);
    }

    /** What {@code exec} gives. */
    BtObject report(long total, long batchCount, Batching batching) {
        return BtObject.of(
                REPORT, total, rowsAffected, ResultRows.unsigned(lastInsertId), batchCount, batching.size(), (long)
                        batching.workers());
    }
}
