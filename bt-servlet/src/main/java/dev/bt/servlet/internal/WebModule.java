package dev.bt.servlet.internal;

import dev.bt.servlet.internal.script.ResponseFunctions;
import dev.bt.servlet.internal.script.Routes;
import dev.bt.servlet.internal.script.WebFunctions;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.servlet.internal.socket.PageSocket;
import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import dev.bt.spi.host.Embedding;
import java.util.List;

/** The {@code web} object's functions, and the settings of a webapp. */
public final class WebModule implements LibraryModule {
    /** Makes engines that have this module. */
    public static final Embedding ENGINE = new Embedding(new WebModule());

    @Override
    public List<Class<?>> builtins() {
        return List.of(ResponseFunctions.class, WebFunctions.class, Routes.class, PageSocket.class);
    }

    @Override
    public List<Setting> settings() {
        return WebSettings.ALL;
    }
}
