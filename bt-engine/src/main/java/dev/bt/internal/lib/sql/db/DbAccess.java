package dev.bt.internal.lib.sql.db;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.core.Database;
import dev.bt.internal.lib.sql.core.RunConnections;
import dev.bt.internal.lib.sql.core.SqlRunner;
import dev.bt.internal.lib.sql.dialect.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;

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

    /**
     * Does writing work in the transaction that the run has begun last on {@code db}, or else by itself. The deadline
     * applies, and a failure is thrown as that of a script's statement is.
     */
    public <T> T write(Run run, Work<T> work) {
        RunConnections connections = database.in(run);
        SqlRunner runner = Objects.requireNonNullElse(connections.innermostTransaction(), connections);
        return runner.write(borrowed -> work.on(borrowed.connection()));
    }
}
