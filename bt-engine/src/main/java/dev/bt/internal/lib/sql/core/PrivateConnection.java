package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Call;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.pool.BorrowedConnection;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A connection that one piece of work has to itself, and that is closed after it. */
public final class PrivateConnection extends SqlRunner implements AutoCloseable {
    private final BorrowedConnection borrowed;
    private final boolean hasTimeout;

    private PrivateConnection(Run run, Database database, boolean isPooled, boolean hasTimeout) {
        super(run, database);
        this.hasTimeout = hasTimeout;
        borrowed = call(call -> database.service().borrow(database, isPooled, call));
        run.resources().hold(this);
        try {
            call(call -> borrowed.use(call, null, started -> {
                started.start(null, 0);
                started.spoil();
                return started;
            }));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** For long work, which only the run's deadline ends. */
    public static PrivateConnection withoutTimeout(Run run, Database database) {
        return new PrivateConnection(run, database, true, false);
    }

    public static PrivateConnection outsidePool(Run run, Database database) {
        return new PrivateConnection(run, database, false, true);
    }

    @Override
    long timeoutMillis() {
        return hasTimeout ? super.timeoutMillis() : 0;
    }

    @Override
    <T> T onConnection(Call call, SqlText sql, BorrowedConnection.Work<T> work) {
        return use(call, sql, work);
    }

    private <T> T use(Call call, @Nullable SqlText sql, BorrowedConnection.Work<T> work) {
        if (borrowed.isLost()) {
            throw SqlFailures.of(database.face(), "the database connection was lost", null, FailureReason.CONNECTION);
        }
        return borrowed.use(call, sql, work);
    }

    /** Commits after the work, or rolls back if that fails. */
    public <T> T inTransaction(Supplier<T> work) {
        call(call -> use(call, null, BorrowedConnection::begin));
        try {
            T result = work.get();
            call(call -> use(call, null, used -> used.endAndResume(true)));
            return result;
        } catch (Thrown | Fault failure) {
            if (!borrowed.isLost()) {
                call(call -> use(call, null, used -> used.endAndResume(false)));
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        run.resources().release(this);
        borrowed.close();
    }
}
