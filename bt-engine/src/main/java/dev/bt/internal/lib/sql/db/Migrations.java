package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.PrivateConnection;
import dev.bt.internal.lib.sql.core.SqlRunner;
import dev.bt.internal.lib.sql.dialect.BoundStatement;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.dialect.FailureReason;
import dev.bt.internal.lib.sql.pool.ResultRows;
import dev.bt.internal.lib.sql.pool.SqlFailures;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call of {@code migrate}. */
final class Migrations {
    /** Every later release must read and extend what this has made. */
    private static final String TABLE = "CREATE TABLE IF NOT EXISTS bt_migrations"
            + " (name VARCHAR(255) NOT NULL PRIMARY KEY, checksum VARCHAR(64) NOT NULL, applied_at VARCHAR(30) NOT NULL)";

    private static final String LOCK_TABLE =
            "CREATE TABLE IF NOT EXISTS bt_migration_lock (id INTEGER NOT NULL PRIMARY KEY)";
    private static final long LOCK_PAUSE_MILLIS = 50;

    private final Run run;
    private final Database database;
    private final Dialect dialect;
    private final List<String> ran = new ArrayList<>();

    Migrations(Run run, Database database) {
        this.run = run;
        this.database = database;
        dialect = database.dialect();
    }

    /** Gives the names of the files that it ran. */
    BtArray apply(List<MigrationFile> files) {
        if (!files.isEmpty() && !areAllApplied(files)) {
            database.in(run).requireNoOtherWriter();
            try (PrivateConnection connection = PrivateConnection.withoutTimeout(run, database)) {
                whileLocked(connection, () -> {
                    connection.change(statement(TABLE));
                    pending(files, applied(connection)).forEach(file -> apply(file, connection));
                });
            }
        }
        return BtArray.copyOf(ran);
    }

    /** Takes no lock, since a site may call {@code migrate} on every page. */
    private boolean areAllApplied(List<MigrationFile> files) {
        Map<String, String> applied;
        try {
            applied = applied(database.in(run));
        } catch (Thrown failure) {
            if (reasonOf(failure) instanceof String) {
                throw failure;
            }
            // The table is not there yet. Any other cause shows when it is made.
            return false;
        }
        return pending(files, applied).isEmpty();
    }

    /** The checksums by name. */
    private Map<String, String> applied(SqlRunner runner) {
        Map<String, String> applied = new HashMap<>();
        for (Object each : runner.rows(statement("SELECT name, checksum FROM bt_migrations"), ResultRows.Extent.ALL)
                .toArray()) {
            BtObject row = (BtObject) each;
            applied.put(Values.text(row.valueAt(0)), Values.text(row.valueAt(1)));
        }
        return applied;
    }

    private List<MigrationFile> pending(List<MigrationFile> files, Map<String, String> applied) {
        for (MigrationFile file : files) {
            if (applied.containsKey(file.name()) && !file.checksum().equals(applied.get(file.name()))) {
                throw SqlFailures.of(
                        database.face(),
                        "the migration " + file.name()
                                + " has changed since it was applied; restore it, and put the change into a new file",
                        null,
                        null);
            }
        }
        return files.stream().filter(file -> !applied.containsKey(file.name())).toList();
    }

    /** Each kind of lock ends with its connection, so a node that dies leaves none behind. */
    private void whileLocked(PrivateConnection connection, Runnable work) {
        String lock = dialect.migrationLock();
        if (lock != null) {
            while (Values.toInt(connection
                            .rows(statement(lock), ResultRows.Extent.FIRST_VALUE)
                            .get(0))
                    != 1) {
                run.deadline().sleep(LOCK_PAUSE_MILLIS);
            }
            work.run();
        } else if (dialect.hasOneWriter()) {
            // Each file's own transaction keeps the others out.
            work.run();
        } else {
            try (PrivateConnection holder = PrivateConnection.withoutTimeout(run, database)) {
                holder.change(statement(LOCK_TABLE));
                whileHoldingRow(holder, work);
            }
        }
    }

    /** A row that is never committed makes every other node wait with its own. */
    private void whileHoldingRow(PrivateConnection holder, Runnable work) {
        while (!holder.inTransaction(() -> {
            try {
                holder.change(statement("INSERT INTO bt_migration_lock VALUES (1)"));
            } catch (Thrown failure) {
                if (!FailureReason.TIMEOUT.word().equals(reasonOf(failure))) {
                    throw failure;
                }
                return false;
            }
            work.run();
            holder.change(statement("DELETE FROM bt_migration_lock"));
            return true;
        })) {
            run.deadline().sleep(LOCK_PAUSE_MILLIS);
        }
    }

    private static @Nullable Object reasonOf(Thrown failure) {
        return failure.value() instanceof BtObject fields ? fields.get("reason") : null;
    }

    private void apply(MigrationFile file, PrivateConnection connection) {
        MigrationRun migration = new MigrationRun(file, connection);
        try {
            if (migration.apply(
                    () -> applied(connection).containsKey(file.name()),
                    statement(
                            "INSERT INTO bt_migrations (name, checksum, applied_at) VALUES (?, ?, ?)",
                            file.name(),
                            file.checksum(),
                            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString()))) {
                ran.add(file.name());
            }
        } catch (Thrown failure) {
            if (failure.value() instanceof BtObject fields) {
                fields.put(
                        "message",
                        migration.report(String.valueOf(failure.getMessage()))
                                + (ran.isEmpty()
                                        ? " No earlier file was applied by this call."
                                        : " This call applied before it: " + String.join(", ", ran) + "."));
            }
            throw failure;
        }
    }

    private BoundStatement statement(String sql, Object... values) {
        return BoundStatement.of(dialect, dialect.read(sql), List.of(values));
    }
}
