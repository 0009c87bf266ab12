package dev.bt.internal.lib.sql.mysql;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The prepared statements of one connection. The driver's own cache would outlive a reset, which ends them all. */
final class StatementCache {
    /** @param types see {@link BoundTypes} */
    private record Key(String sql, String types) {
        Key(BoundStatement bound) {
            this(bound.text(), BoundTypes.of(bound.parameters()));
        }
    }

    /** Longer ones are batches, which seldom come again and take much memory on both sides. */
    private static final int LONGEST_SQL = 8192;

    private final Cache<Key, PreparedStatement> statements;

    StatementCache(int capacity) {
        statements = Caffeine.newBuilder()
                .maximumSize(capacity)
                // Only the borrower's thread may use the connection.
                .executor(Runnable::run)
                .<Key, PreparedStatement>removalListener((key, statement, cause) -> close(statement))
                .build();
    }

    private static void close(@Nullable PreparedStatement statement) {
        try {
            Objects.requireNonNull(statement).close();
        } catch (SQLException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A MySQL statement did not close cleanly", e);
        }
    }

    @Nullable
    PreparedStatement find(BoundStatement bound) {
        return statements.getIfPresent(new Key(bound));
    }

    void release(BoundStatement bound, PreparedStatement statement, boolean isReusable) throws SQLException {
        Key key = new Key(bound);
        if (isReusable && key.sql().length() <= LONGEST_SQL) {
            statement.clearParameters();
            statements.asMap().putIfAbsent(key, statement);
        } else if (!statements.asMap().remove(key, statement)) {
            statement.close();
        }
    }

    void clear() {
        statements.invalidateAll();
    }
}
