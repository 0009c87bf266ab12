package dev.bt.internal.lib.http;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** The HTTP client. */
public final class HttpModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(Reqwest.class);
    }

    @Override
    public List<Setting> settings() {
        return HttpSettings.ALL;
    }
}
