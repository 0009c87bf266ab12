package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.sql.dialect.DialectConnection;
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

/** Turns result sets into objects, which share one shape for each set. */
public final class ResultRows {
    /** How much of a result is wanted. */
    public enum Extent {
        ALL,
        FIRST_ROW,
        /** The first column of the first row, which takes the row's place. */
        FIRST_VALUE
    }

    private final SqlFace face;
    private final Shape shape;
    private final int[] positions;
    private final DialectConnection.ColumnReader[] columns;

    ResultRows(ResultSetMetaData metadata, DialectConnection dialect, SqlFace face) throws SQLException {
        this.face = face;
        Map<String, Integer> byLabel = new LinkedHashMap<>();
        Set<String> repeated = new HashSet<>();
        for (int position = 1; position <= metadata.getColumnCount(); position++) {
            String label = dialect.labelOf(metadata, position);
            if (byLabel.put(label, position) != null) {
                repeated.add(label);
            }
        }
        // Of the columns with one label the last has it, and each is also under its table's name.
        for (int position = 1; !repeated.isEmpty() && position <= metadata.getColumnCount(); position++) {
            String label = dialect.labelOf(metadata, position);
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
    static BtArray read(Statement statement, boolean hasRows, Extent extent, DialectConnection dialect, SqlFace face)
            throws SQLException {
        BtArray all = new BtArray();
        for (boolean more = hasRows; more; more = statement.getMoreResults()) {
            // The next step closes it. Doing so after a failure would read the rows that are left.
            ResultSet results = statement.getResultSet();
            ResultRows layout = null;
            for (int round = 0; results.next(); round++) {
                Budget.poll(round);
                if (extent == Extent.FIRST_VALUE && all.size() == 0) {
                    all.add(face.shown(dialect.column(results.getMetaData(), 1).read(results, 1)));
                } else if (extent == Extent.ALL || all.size() == 0) {
                    layout = layout != null ? layout : new ResultRows(results.getMetaData(), dialect, face);
                    all.add(layout.current(results));
                }
            }
        }
        return all;
    }

    /** Reads all that an executed statement gives, and counts the rows. */
    static long skip(Statement statement) throws SQLException {
        long count = 0;
        do {
            ResultSet results = statement.getResultSet();
            while (results.next()) {
                Budget.poll((int) count++);
            }
        } while (statement.getMoreResults());
        return count;
    }

    BtObject current(ResultSet results) throws SQLException {
        Object[] values = new Object[columns.length];
        for (int slot = 0; slot < values.length; slot++) {
            values[slot] = face.shown(columns[slot].read(results, positions[slot]));
        }
        return BtObject.of(shape, values);
    }
}
