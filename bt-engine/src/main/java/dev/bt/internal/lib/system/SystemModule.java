package dev.bt.internal.lib.system;

import dev.bt.spi.LibraryModule;
import java.util.List;

/** The {@code BT} object. */
public final class SystemModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(SystemObject.class, Ffi.class);
    }
}
