package dev.bt.internal.lib.sql.core;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.sql.dialect.Dialect;
import dev.bt.internal.lib.sql.pool.SqlFace;

/** One database as a script reaches it. */
public record Database(SqlService service, Dialect dialect, String url, SqlFace face) {
    /** Where the run's statements outside transactions go. */
    public RunConnections in(Run run) {
        return RunConnections.of(run, this);
    }

    /** The URL may hold a password. */
    @Override
    public String toString() {
        return dialect.name();
    }
}
