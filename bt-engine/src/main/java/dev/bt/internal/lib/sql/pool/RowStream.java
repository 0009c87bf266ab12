package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The rows of a statement, which are fetched a few at a time. */
public final class RowStream {
    private static final int ROWS_AT_ONCE = 64;

    private final BorrowedConnection borrowed;
    private final BoundStatement bound;
    private final PreparedStatement statement;
    private final Deque<BtObject> fetched = new ArrayDeque<>();
    private @Nullable ResultSet results;
    private @Nullable ResultRows layout;
    private boolean isOpen = true;
    private boolean isWanted = true;
    private boolean isComplete;

    RowStream(
            BorrowedConnection borrowed,
            BoundStatement bound,
            PreparedStatement statement,
            @Nullable ResultSet results) {
        this.borrowed = borrowed;
        this.bound = bound;
        this.statement = statement;
        this.results = results;
    }

    public BorrowedConnection borrowed() {
        return borrowed;
    }

    /** The next row that has been fetched, or null. */
    public @Nullable BtObject poll() {
        return fetched.poll();
    }

    /** Whether the server may have more. */
    public boolean isOpen() {
        return isOpen;
    }

    public RowStream fetch() throws SQLException {
        return fetch(ROWS_AT_ONCE);
    }

    /** Frees the connection for another statement. */
    void fetchAll() throws SQLException {
        fetch(Integer.MAX_VALUE);
    }

    private RowStream fetch(int most) throws SQLException {
        return borrowed.releasingOnFailure(bound, statement, () -> {
            isOpen = false;
            for (int count = 0;
                    results != null && (isWanted || !borrowed.dialect().canLeaveRows());
                    count++) {
                Budget.poll(count);
                if (count == most) {
                    isOpen = true;
                    return this;
                } else if (!results.next()) {
                    results = statement.getMoreResults() ? statement.getResultSet() : null;
                    layout = null;
                } else if (isWanted) {
                    layout = layout != null ? layout : borrowed.layoutOf(results);
                    fetched.add(layout.current(results));
                    Limits.checkArray(fetched.size());
                }
            }
            isComplete = true;
            borrowed.dialect().release(bound, statement, false);
            return this;
        });
    }

    /** A fetch may have failed as part of another statement, whose failure the script has caught. */
    public void requireComplete() {
        if (!isComplete) {
            throw new Fault("the remaining rows of each() could not be read, since their statement has failed");
        }
    }

    /** The connection drops what is left when it is next used. */
    public void abandon() {
        isWanted = false;
        fetched.clear();
    }

    boolean isAbandoned() {
        return !isWanted;
    }
}
