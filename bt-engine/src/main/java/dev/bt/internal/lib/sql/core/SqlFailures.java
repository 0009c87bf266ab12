package dev.bt.internal.lib.sql.core;

import dev.bt.internal.lib.client.Call;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the driver's exceptions into values that scripts can catch. */
public final class SqlFailures {
    private static final int SQL_SHOWN = 1000;

    private SqlFailures() {}

    static Thrown ofConnecting(SQLException failure, String place, Call call) {
        // A container's pool wraps the server's refusal in an exception of its own.
        SQLException cause = failure;
        while (cause.getErrorCode() == 0 && cause.getCause() instanceof SQLException deeper) {
            cause = deeper;
        }
        return call.failure("cannot connect to the database at " + place + ": " + reason(cause), code(cause));
    }

    static Thrown ofStatement(SQLException failure, @Nullable SqlText sql, Call call) {
        String message = (breaksConnection(failure) ? "the database connection was lost: " : "") + reason(failure);
        if (sql != null) {
            message += " [SQL: " + LogText.clipped(sql.text().strip(), SQL_SHOWN) + "]";
        }
        return call.failure(message, code(failure));
    }

    static Thrown ofFailedTransaction(Database database) {
        return Thrown.outside(database.kind(), "the transaction has failed, and cannot go on", null);
    }

    public static boolean breaksConnection(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "").startsWith("08");
    }

    /** The server's words or, where it gave none, those of the first cause, such as a refused connection. */
    private static String reason(SQLException failure) {
        Throwable cause = failure;
        while (failure.getErrorCode() == 0 && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }

    private static @Nullable Long code(SQLException failure) {
        return failure.getErrorCode() == 0 ? null : Long.valueOf(failure.getErrorCode());
    }
}
