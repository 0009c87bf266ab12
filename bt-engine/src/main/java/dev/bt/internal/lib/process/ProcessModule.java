package dev.bt.internal.lib.process;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** Child processes. */
public final class ProcessModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(Command.class);
    }

    @Override
    public List<Setting> settings() {
        return ProcessSettings.ALL;
    }
}
