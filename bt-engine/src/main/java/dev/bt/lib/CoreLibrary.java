package dev.bt.lib;

import dev.bt.lib.core.Introspection;
import dev.bt.lib.core.Loading;
import java.util.List;

/** The global functions and the methods of the core types. */
public final class CoreLibrary {
    public static final List<Class<?>> CLASSES = List.of(Loading.class, Introspection.class);

    private CoreLibrary() {}
}
