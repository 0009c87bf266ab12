package dev.bt.internal.lib.mysql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The prepared statements of one connection. The driver's own cache would outlive a reset, which ends them all. */
final class StatementCache {
    /** @param types see {@link BoundTypes} */
    record Key(String sql, String types) {}

    /** Longer ones are batches, which seldom come again and take much memory on both sides. */
    private static final int LONGEST_SQL = 8192;

    private final Map<Key, PreparedStatement> oldestFirst = new LinkedHashMap<>();
    private final int capacity;

    StatementCache(int capacity) {
        this.capacity = capacity;
    }

    @Nullable
    PreparedStatement take(Key key) {
        return oldestFirst.remove(key);
    }

    void put(Key key, PreparedStatement statement) throws SQLException {
        if (key.sql().length() > LONGEST_SQL) {
            statement.close();
            return;
        }
        statement.clearParameters();
        oldestFirst.put(key, statement);
        if (oldestFirst.size() > capacity) {
            var statements = oldestFirst.values().iterator();
            PreparedStatement oldest = statements.next();
            statements.remove();
            oldest.close();
        }
    }

    void clear() throws SQLException {
        for (PreparedStatement statement : oldestFirst.values()) {
            statement.close();
        }
        oldestFirst.clear();
    }
}
