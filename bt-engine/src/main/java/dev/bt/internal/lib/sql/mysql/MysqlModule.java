package dev.bt.internal.lib.sql.mysql;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** The MySQL client. */
public final class MysqlModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(Mysql.class, MysqlTransaction.class);
    }

    @Override
    public List<Setting> settings() {
        return MysqlSettings.ALL;
    }
}
