package dev.bt.lib;

import java.util.List;

/** The HTTP and MySQL clients. */
public final class ClientLibrary {
    public static final List<Class<?>> CLASSES = List.of();

    private ClientLibrary() {}
}
