package dev.bt.internal.lib.sql.db;

import dev.bt.internal.lib.sql.core.PrivateConnection;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.pool.ResultRows;
import dev.bt.internal.lib.sql.pool.SqlFace;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.lib.sql.text.Quoting;
import dev.bt.internal.lib.sql.text.SqlScript;
import dev.bt.internal.lib.sql.text.SqlText;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Runs the statements of one migration, in a transaction where they allow it, and can tell how far it came. */
final class MigrationRun {
    private static final Pattern REFUSES_TRANSACTION = Pattern.compile("^\\s*VACUUM\\b|\\bINDEX\\s+CONCURRENTLY\\b");

    /** How a table is rebuilt in SQLite. With foreign keys on, the drop would delete the rows that refer to it. */
    private static final Pattern REBUILDS_TABLE = Pattern.compile("^\\s*(?:DROP\\s+TABLE|PRAGMA\\s+FOREIGN_KEYS)\\b");

    private final MigrationFile file;
    private final PrivateConnection connection;
    private final Dialect dialect;
    private final List<SqlScript.Part> parts;
    private final boolean isInTransaction;
    private int done;

    /** Whether a BEGIN of the file's own is in force. */
    private boolean hasBegun;

    /** How many statements a rollback can no longer undo. */
    private int saved;

    MigrationRun(MigrationFile file, PrivateConnection connection) {
        this.file = file;
        this.connection = connection;
        dialect = connection.dialect();
        parts = SqlScript.split(file.text(), dialect.quoting());
        isInTransaction = !hasStatement(REFUSES_TRANSACTION);
    }

    private boolean hasStatement(Pattern pattern) {
        return parts.stream()
                .anyMatch(part ->
                        pattern.matcher(dialect.quoting().codeOf(part.text())).find());
    }

    /**
     * Tells whether the file was run.
     *
     * @param isApplied is asked once the transaction has begun
     * @param record notes that the file has been applied
     */
    boolean apply(BooleanSupplier isApplied, BoundStatement record) {
        boolean suspendsKeys = dialect.quoting() == Quoting.SQLITE && hasStatement(REBUILDS_TABLE);
        Supplier<Boolean> work = () -> {
            if (isApplied.getAsBoolean()) {
                return false;
            }
            parts.forEach(this::run);
            if (suspendsKeys) {
                requireWholeKeys();
            }
            connection.change(record);
            if (hasBegun) {
                connection.change(plain("COMMIT"));
            }
            return true;
        };
        if (suspendsKeys) {
            connection.change(plain("PRAGMA foreign_keys = OFF"));
        }
        try {
            return isInTransaction ? connection.inTransaction(work) : work.get();
        } finally {
            if (suspendsKeys) {
                connection.change(plain("PRAGMA foreign_keys = ON"));
            }
        }
    }

    private void run(SqlScript.Part part) {
        BoundStatement statement = plain(part.text());
        SqlText sql = statement.sql();
        boolean begins = sql.effect() == SqlText.Effect.BEGINS;
        boolean isBracket = begins || sql.verb().equals("COMMIT") || sql.verb().equals("END");
        boolean commits = isInTransaction
                ? !dialect.undoesSchemaChanges()
                        && (sql.changesSchema() || sql.verb().equals("TRUNCATE"))
                : !hasBegun && !begins;
        if (commits) {
            saved = done;
        }
        // If the file has a transaction already, its own BEGIN and COMMIT would only cut that short.
        if (!isBracket || !isInTransaction) {
            connection.change(statement);
        }
        done++;
        if (isBracket && !isInTransaction) {
            hasBegun = begins;
            commits = !begins;
        }
        if (commits) {
            saved = done;
        }
    }

    /** A file has no values to bind, so in PostgreSQL a question mark is an operator. */
    private BoundStatement plain(String text) {
        SqlText sql = dialect.read(text);
        if (dialect.quoting() == Quoting.POSTGRES && sql.placeholderCount() > 0) {
            StringBuilder escaped = new StringBuilder(text);
            for (int i = sql.placeholderCount() - 1; i >= 0; i--) {
                escaped.insert(sql.placeholderAt(i), '?');
            }
            sql = dialect.read(escaped.toString());
        }
        return new BoundStatement(sql, sql, List.of());
    }

    private void requireWholeKeys() {
        BtArray broken = connection.rows(plain("PRAGMA foreign_key_check"), ResultRows.Extent.FIRST_VALUE);
        if (broken.size() > 0) {
            throw SqlFailures.of(
                    SqlFace.DB,
                    "a row of " + Values.text(broken.get(0)) + " refers to a row that is gone",
                    null,
                    FailureReason.CONSTRAINT);
        }
    }

    /** Says where the file has failed, and what of it stays. */
    String report(String cause) {
        String place = done < parts.size() ? " at line " + parts.get(done).line() : " at its end";
        String stays = saved == 0
                ? "Nothing of this file was applied."
                : (saved < parts.size()
                                ? "Its statements before line "
                                        + parts.get(saved).line()
                                : "All its statements")
                        + " were applied and could not be undone; undo them by hand, or take them out of the file, before it runs again.";
        return "the migration " + file.name() + " failed" + place + ": " + cause + ". " + stays;
    }
}
