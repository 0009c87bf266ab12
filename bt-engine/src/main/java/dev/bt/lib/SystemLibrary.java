package dev.bt.lib;

import java.util.List;

/** Processes, serial ports, sockets and the {@code BT} object. */
public final class SystemLibrary {
    public static final List<Class<?>> CLASSES = List.of();

    private SystemLibrary() {}
}
