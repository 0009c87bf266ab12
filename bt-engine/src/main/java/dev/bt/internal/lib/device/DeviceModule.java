package dev.bt.internal.lib.device;

import dev.bt.spi.LibraryModule;
import java.util.List;

/** Serial ports. */
public final class DeviceModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(Devices.class, Port.class);
    }
}
