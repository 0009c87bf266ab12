package dev.bt.spi.application;

import org.jspecify.annotations.Nullable;

/** The service through which {@code BT.setting} reads what the host's application is configured with. */
public interface ApplicationSettings {
    /** Null if the application has no such setting. */
    @Nullable
    String get(String name);
}
