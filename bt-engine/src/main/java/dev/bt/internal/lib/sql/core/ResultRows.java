package dev.bt.internal.lib.sql.core;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Shape;
import dev.bt.spi.value.Budget;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns result sets into objects, which share one shape for each set. */
public final class ResultRows {
    private final Shape shape;
    private final int[] positions;
    private final DialectConnection.ColumnReader[] columns;

    private ResultRows(ResultSetMetaData metadata, DialectConnection dialect) throws SQLException {
        Map<String, Integer> byLabel = new LinkedHashMap<>();
        Set<String> repeated = new HashSet<>();
        for (int position = 1; position <= metadata.getColumnCount(); position++) {
            String label = metadata.getColumnLabel(position);
            if (byLabel.put(label, position) != null) {
                repeated.add(label);
            }
        }
        // Of the columns with one label the last has it, and each is also under its table's name.
        for (int position = 1; !repeated.isEmpty() && position <= metadata.getColumnCount(); position++) {
            String label = metadata.getColumnLabel(position);
            String table = repeated.contains(label) ? dialect.tableOf(metadata, position) : "";
            if (!table.isEmpty()) {
                byLabel.putIfAbsent(table + "." + label, position);
            }
        }
        shape = Shape.of(new ArrayList<>(byLabel.keySet()));
        positions = new int[byLabel.size()];
        columns = new DialectConnection.ColumnReader[byLabel.size()];
        int slot = 0;
        for (int position : byLabel.values()) {
            positions[slot] = position;
            columns[slot++] = dialect.column(metadata, position);
        }
    }

    /**
     * Reads all that an executed statement gives, since a procedure may give several sets, and keeps the first rows.
     */
    static BtArray read(Statement statement, boolean hasRows, int most, DialectConnection dialect) throws SQLException {
        BtArray all = new BtArray();
        for (boolean more = hasRows; more; more = statement.getMoreResults()) {
            // The next step closes it. Doing so after a failure would read the rows that are left.
            ResultSet results = statement.getResultSet();
            ResultRows layout = null;
            for (int round = 0; results.next(); round++) {
                Budget.poll(round);
                if (all.size() < most) {
                    layout = layout != null ? layout : new ResultRows(results.getMetaData(), dialect);
                    all.add(layout.current(results));
                }
            }
        }
        return all;
    }

    private BtObject current(ResultSet results) throws SQLException {
        Object[] values = new Object[columns.length];
        for (int slot = 0; slot < values.length; slot++) {
            values[slot] = columns[slot].read(results, positions[slot]);
        }
        return BtObject.of(shape, values);
    }

    public static @Nullable Object first(BtArray rows) {
        return rows.size() == 0 ? null : rows.get(0);
    }

    /** An Int, or a String of digits where that is too small. */
    public static Object unsigned(long bits) {
        return bits >= 0 ? (Object) bits : Long.toUnsignedString(bits);
    }
}
