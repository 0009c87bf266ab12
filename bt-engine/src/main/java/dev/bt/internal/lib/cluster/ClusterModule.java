package dev.bt.internal.lib.cluster;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.RedisSite;
import dev.bt.spi.Setting;
import java.util.List;

/** The settings by which the nodes of a site find each other. */
public final class ClusterModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of();
    }

    @Override
    public List<Setting> settings() {
        return RedisSite.SETTINGS;
    }
}
