package dev.bt.internal.lib.sql.pool;

import dev.bt.internal.lib.sql.dialect.DialectConnection;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.dialect.PoolSettings;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.LogText;
import dev.bt.spi.value.Nil;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the driver's exceptions into values that scripts can catch. */
public final class SqlFailures {
    private static final int SQL_SHOWN = 1000;
    private static final String REASON = "reason";

    private SqlFailures() {}

    public static Thrown of(SqlFace face, String message, @Nullable Object code, @Nullable FailureReason reason) {
        return withReason(Thrown.outside(face.kind(), message, code), face, reason);
    }

    /** Completes a failure that left a call. Only its timeout is not made here. */
    public static Thrown ofCall(Thrown failure, SqlFace face) {
        return withReason(failure, face, FailureReason.TIMEOUT);
    }

    private static Thrown withReason(Thrown failure, SqlFace face, @Nullable FailureReason reason) {
        if (face == SqlFace.DB && failure.value() instanceof BtObject fields && !fields.has(REASON)) {
            fields.put(REASON, reason == null ? Nil.EMPTY : reason.word());
        }
        return failure;
    }

    public static Thrown ofConnecting(SQLException failure, String place, SqlFace face) {
        // A container's pool wraps the server's refusal in an exception of its own.
        SQLException cause = failure;
        while (cause.getErrorCode() == 0 && cause.getCause() instanceof SQLException deeper) {
            cause = deeper;
        }
        Long code = cause.getErrorCode() == 0 ? null : Long.valueOf(cause.getErrorCode());
        return of(
                face,
                "cannot connect to the database at " + place + ": " + wordsOf(cause),
                code,
                FailureReason.CONNECTION);
    }

    static Thrown ofWaiting(PoolSettings settings, String place, SqlFace face) {
        return of(
                face,
                "no connection to the database at " + place + " became available within " + settings.connectMillis()
                        + " milliseconds (" + settings.connectSetting() + ")",
                null,
                FailureReason.CONNECTION);
    }

    static Thrown ofStatement(
            SQLException failure, @Nullable SqlText sql, boolean isLost, DialectConnection dialect, SqlFace face) {
        String message = (breaksConnection(failure) ? "the database connection was lost: " : "") + wordsOf(failure);
        if (sql != null) {
            message += " [SQL: " + LogText.clipped(sql.text().strip(), SQL_SHOWN) + "]";
        }
        return of(
                face, message, dialect.codeOf(failure), isLost ? FailureReason.CONNECTION : dialect.reasonOf(failure));
    }

    public static Thrown ofFailedTransaction(SqlFace face) {
        return of(face, "the transaction has failed, and cannot go on", null, null);
    }

    public static boolean breaksConnection(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "").startsWith("08");
    }

    /** The server's words or, where it gave none, those of the first cause, such as a refused connection. */
    private static String wordsOf(SQLException failure) {
        Throwable cause = failure;
        while (failure.getErrorCode() == 0 && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }
}
