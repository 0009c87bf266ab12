package dev.bt.internal.lib.sql.db;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** The SQL databases. */
public final class DbModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(Db.class, SqlFunctions.class, Sqlite.class, SqliteQuery.class);
    }

    @Override
    public List<Setting> settings() {
        return DbSettings.ofBothNames();
    }
}
