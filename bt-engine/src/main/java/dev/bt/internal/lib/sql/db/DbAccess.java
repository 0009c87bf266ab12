package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.OpenTransaction;
import dev.bt.internal.lib.sql.core.PrivateConnection;
import dev.bt.internal.lib.sql.core.SqlRunner;
import dev.bt.internal.lib.sql.core.SqlService;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.spi.Project;
import dev.bt.spi.application.DataFolder;
import dev.bt.spi.value.Fault;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The global {@code db} for Java code that keeps tables of its own there, such as a queue of jobs. */
public final class DbAccess {
    /** Work on a connection, which it must neither commit nor close. */
    public interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    private final Database database;

    private DbAccess(Database database) {
        this.database = database;
    }

    /** It stays valid after the run has ended. */
    public static DbAccess of(Run run) {
        return new DbAccess(Databases.of(run.platform()).byDefault(run));
    }

    /** Its name is {@code SQLite}, {@code MySQL}, {@code PostgreSQL} or {@code JDBC}. */
    public Dialect dialect() {
        return database.dialect();
    }

    /** The host's pool, or a pool apart from that of scripts. No deadline applies to it, and the engine closes it. */
    public DataSource dataSource() {
        return database.service().dataSource(database);
    }

    /** Whether the settings allow a {@code db}. */
    public static boolean isPossible(Platform platform, Project project) {
        return Databases.isNamed(platform) || DataFolder.of(platform.settings(), project) != null;
    }

    /** False if there is no {@code db}, or if it is a SQLite file that using it would create. */
    public static boolean mayExist(Platform platform, Project project) {
        return Databases.mayExist(platform, project);
    }

    /** The transaction of a receiver, or null if that is this database itself. Any other is a fault. */
    public @Nullable OpenTransaction transactionOf(Db receiver, Run run, String method) {
        if (!receiver.database(run).url().equals(database.url())) {
            throw new Fault(method + "() works only on the site's own database, db, and on its transactions");
        }
        return receiver.openTransaction();
    }

    /** Does writing work in a transaction, or by itself. The deadline applies, and it fails as a script's statement does. */
    public <T> T write(Run run, @Nullable OpenTransaction transaction, Work<T> work) {
        SqlRunner runner = transaction != null ? transaction : database.in(run);
        return runner.write(borrowed -> work.on(borrowed.connection()));
    }

    /** As {@link #write}, for work that only reads, on a connection outside the run's transactions. */
    public <T> T read(Run run, Work<T> work) {
        return database.in(run)
                .onAnotherConnection(borrowed -> borrowed.dialect().guarded(() -> work.on(borrowed.connection())));
    }

    /** As {@link #read}, for rare work of any kind. Unless the host owns the pool, it neither starts one nor waits for it. */
    public <T> T apart(Run run, Work<T> work) {
        if (database.url().equals(SqlService.HOST) || database.url().startsWith(SqlService.JNDI)) {
            return read(run, work);
        }
        try (PrivateConnection own = PrivateConnection.outsidePool(run, database)) {
            return own.write(borrowed -> work.on(borrowed.connection()));
        }
    }
}
