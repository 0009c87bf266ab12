package dev.bt.cli.testing;

import dev.bt.spi.LibraryModule;
import java.util.List;

/** The built-ins that only test files have. */
public final class TestModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(TestFunctions.class, Browser.class);
    }
}
