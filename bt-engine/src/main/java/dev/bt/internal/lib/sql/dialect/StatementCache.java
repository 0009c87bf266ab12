package dev.bt.internal.lib.sql.dialect;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The prepared statements of one connection. */
public final class StatementCache {
    private record Key(String sql, String variant) {}

    /** Longer ones are batches, which seldom come again and take much memory on both sides. */
    private static final int LONGEST_SQL = 8192;

    private final Cache<Key, PreparedStatement> statements;

    private final Function<BoundStatement, String> variantOf;

    /** @param variantOf tells apart calls that have one text, but cannot share a statement */
    public StatementCache(int capacity, Function<BoundStatement, String> variantOf) {
        this.variantOf = variantOf;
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
            ScriptRuntime.log().log(Level.DEBUG, "A cached statement did not close cleanly", e);
        }
    }

    private Key keyOf(BoundStatement bound) {
        return new Key(bound.text(), variantOf.apply(bound));
    }

    public @Nullable PreparedStatement find(BoundStatement bound) {
        return statements.getIfPresent(keyOf(bound));
    }

    public void release(BoundStatement bound, PreparedStatement statement, boolean isReusable) throws SQLException {
        Key key = keyOf(bound);
        if (isReusable && key.sql().length() <= LONGEST_SQL) {
            statement.clearParameters();
            statements.asMap().putIfAbsent(key, statement);
        } else if (!statements.asMap().remove(key, statement)) {
            statement.close();
        }
    }

    public void clear() {
        statements.invalidateAll();
    }
}
