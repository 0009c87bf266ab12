package dev.bt.internal.lib.cache;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** The cache and its bound. */
public final class CacheModule implements LibraryModule {
    static final Setting CACHE_LIMIT = Setting.number("CACHE_LIMIT", 64 << 20, 1024, 1 << 30);

    @Override
    public List<Class<?>> builtins() {
        return List.of(CacheFunctions.class);
    }

    @Override
    public List<Setting> settings() {
        return List.of(CACHE_LIMIT);
    }
}
