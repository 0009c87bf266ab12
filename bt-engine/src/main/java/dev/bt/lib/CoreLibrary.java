package dev.bt.lib;

import java.util.List;

/** The global functions and the methods of the core types. */
public final class CoreLibrary {
    public static final List<Class<?>> CLASSES = List.of();

    private CoreLibrary() {}
}
