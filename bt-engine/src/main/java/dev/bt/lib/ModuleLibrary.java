package dev.bt.lib;

import java.util.List;

/** The library modules that compute, and files. */
public final class ModuleLibrary {
    public static final List<Class<?>> CLASSES = List.of();

    private ModuleLibrary() {}
}
