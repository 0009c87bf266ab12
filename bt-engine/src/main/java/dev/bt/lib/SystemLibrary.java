package dev.bt.lib;

import dev.bt.lib.device.Devices;
import dev.bt.lib.device.Port;
import dev.bt.lib.net.Net;
import dev.bt.lib.net.TcpConnection;
import dev.bt.lib.net.TcpServer;
import dev.bt.lib.net.UdpSocket;
import dev.bt.lib.net.WebServer;
import dev.bt.lib.process.Command;
import dev.bt.lib.system.Ffi;
import dev.bt.lib.system.SystemObject;
import java.util.List;

/** Processes, serial ports, sockets and the {@code BT} object. */
public final class SystemLibrary {
    public static final List<Class<?>> CLASSES = List.of(
            SystemObject.class,
            Command.class,
            Devices.class,
            Port.class,
            Net.class,
            TcpConnection.class,
            TcpServer.class,
            UdpSocket.class,
            WebServer.class,
            Ffi.class);

    private SystemLibrary() {}
}
