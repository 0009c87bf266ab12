package dev.bt.internal.lib.net;

import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import java.util.List;

/** Sockets and listeners. */
public final class NetModule implements LibraryModule {
    @Override
    public List<Class<?>> builtins() {
        return List.of(
                Net.class,
                TcpConnection.class,
                TcpServer.class,
                UdpSocket.class,
                WebServer.class,
                WsServer.class,
                WsSocket.class);
    }

    @Override
    public List<Setting> settings() {
        return NetSettings.ALL;
    }
}
