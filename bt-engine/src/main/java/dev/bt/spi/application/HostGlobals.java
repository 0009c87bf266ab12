package dev.bt.spi.application;

import org.jspecify.annotations.Nullable;

/** The service that gives the values of the names that an engine's host has added to the built-ins. */
public interface HostGlobals {
    /** Null if the host has nothing of that name. */
    @Nullable
    Object find(String name);
}
