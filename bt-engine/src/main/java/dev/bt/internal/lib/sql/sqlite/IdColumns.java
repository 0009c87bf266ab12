package dev.bt.internal.lib.sql.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQLite reports only the rowid of a new row, which is the table's id only if that is an INTEGER PRIMARY KEY. */
final class IdColumns {
    private record Column(String name, boolean isInteger, boolean hasDefault) {}

    private IdColumns() {}

    /**
     * The column {@code id}, or else a key that a default fills. Null if the rowid is the id, or there is no other.
     *
     * @param table its name, after that of its schema if one is given
     */
    static @Nullable String otherThanRowid(List<String> table, Connection connection) throws SQLException {
        List<Column> key = new ArrayList<>();
        String id = null;
        try (PreparedStatement question =
                connection.prepareStatement("SELECT name, type, dflt_value, pk FROM pragma_table_xinfo(?, ?)")) {
            question.setString(1, table.get(table.size() - 1));
            question.setString(2, table.size() > 1 ? table.get(0) : null);
            ResultSet columns = question.executeQuery();
            while (columns.next()) {
                String name = columns.getString(1);
                id = name.equalsIgnoreCase("id") ? name : id;
                if (columns.getInt(4) > 0) {
                    key.add(new Column(
                            name, columns.getString(2).equalsIgnoreCase("INTEGER"), columns.getString(3) != null));
                }
            }
        }
        Column sole = key.size() == 1 ? key.get(0) : null;
        if (sole != null && sole.hasDefault) {
            return id != null ? id : sole.name;
        }
        return sole != null && sole.isInteger ? null : id;
    }
}
