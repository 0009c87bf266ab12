package dev.bt.internal.lib.net;

import static dev.bt.annot.InRequest.LIMITED;
import static dev.bt.annot.InRequest.REJECTED;
import static dev.bt.annot.Permission.NET;

import dev.bt.annot.Builtin;
import dev.bt.annot.Takes;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Values;
import dev.bt.spi.text.OptionKeys;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The value of {@code net()}, which opens sockets. */
public final class Net extends LibraryValue {
    private static final Net INSTANCE = new Net();
    private static final String WHY_NOT_LISTEN =
            "the container owns a webapp's ports; start the listener with bt run instead";
    private static final String OF_CONNECT = "type host port timeout tls url headers";
    private static final String OF_LISTEN = "type bind binary route sites on_connect on_message on_close on_error";
    private static final String LOOPBACK = "127.0.0.1";

    private Net() {}

    @Builtin(
            name = "net",
            constructor = true,
            permission = NET,
            doc = """
            Opens TCP, UDP and WebSocket connections; call its methods directly. Each socket has the properties `type` and `addr`. \
            A socket that fails or times out throws `{kind: 'net', message, code}`.""",
            example = "print net.resolve('127.0.0.1')",
            prints = "[\"127.0.0.1\"]")
    public static Net of() {
        return INSTANCE;
    }

    @Builtin(name = "connect", permission = NET, inRequest = LIMITED, doc = """
            A client for `{type, host, port}`, where `type` is `tcp` or `udp`. For TCP, `timeout` gives the \
            milliseconds that connecting and each read or write may take, and `tls: true` encrypts the connection and \
            checks the server's certificate. A WebSocket takes `{type: 'ws', url, headers}` instead.""")
    public Object connect(Run run, @Takes(keys = OF_CONNECT) BtObject config) {
        String type = typeOf(config, List.of("tcp", "udp", "ws"));
        // A misspelt 'tls' would send everything in the clear.
        OptionKeys.of(OF_CONNECT).check(config, "net.connect()");
        boolean isTls = Values.isTruthy(config.getOrEmpty("tls"));
        if (isTls && !type.equals("tcp")) {
            throw new Fault("'tls' needs the type 'tcp'" + (type.equals("ws") ? "; give a wss:// URL instead" : ""));
        }
        if (type.equals("ws")) {
            return WsSocket.connect(config, run);
        }
        String host = Addresses.required(config, "host");
        int port = Addresses.port(config.getOrEmpty("port"));
        long timeout = Values.toInt(config.getOrEmpty("timeout"));
        return type.equals("tcp")
                ? TcpConnection.connect(host, port, isTls, timeout > 0 ? timeout : Sockets.FOR_EVER, run)
                : UdpSocket.connect(host, port, run);
    }

    @Builtin(name = "listen", permission = NET, inRequest = REJECTED, rejection = WHY_NOT_LISTEN, doc = """
            A listener for `{type, bind}`, where `type` is `tcp`, `udp`, `ws` or `web` and `bind` is `host:port`. Its \
            callbacks `on_connect`, `on_message`, `on_close` and `on_error` run after the script's end, and it keeps \
            the script alive until it is closed. With `binary`, messages are Bytes. No part of a webapp may listen.""")
    public Object listen(Run run, @Takes(keys = OF_LISTEN) BtObject config) {
        if (run.project().webapp()) {
            throw new Fault("listen() is not allowed in a webapp: " + WHY_NOT_LISTEN);
        }
        String type = typeOf(config, List.of("tcp", "udp", "ws", "web"));
        if (type.equals("web")) {
            return WebServer.listen(config, run);
        }
        if (Values.isTruthy(config.getOrEmpty("tls"))) {
            throw new Fault("a listener cannot take 'tls'; put a proxy that ends TLS in front of it");
        }
        String bind = Addresses.required(config, "bind");
        return Sockets.attempt(
                "listen at " + bind,
                run,
                () -> type.equals("udp")
                        ? UdpSocket.listen(Addresses.parse(bind, run), config, run)
                        : StreamServer.listen(
                                Addresses.parse(bind, run),
                                channel -> type.equals("tcp")
                                        ? new TcpServer(channel, config, run)
                                        : new WsServer(channel, config, run)));
    }

    private static String typeOf(BtObject config, List<String> known) {
        String type = Addresses.required(config, "type");
        if (!known.contains(type)) {
            throw new Fault("a socket's 'type' must be one of " + String.join(", ", known) + ", found '" + type + "'");
        }
        return type;
    }

    @Builtin(
            name = "resolve",
            permission = NET,
            doc = "The IP addresses of a host.",
            example = "print net.resolve('::1')",
            prints = "[\"::1\"]")
    public BtArray resolve(Run run, String host) {
        if (host.isBlank()) {
            throw new Fault("resolve() needs the name of a host");
        }
        InetAddress[] addresses =
                Sockets.attempt("resolve '" + host + "'", run, () -> Names.lookUp(host, Long.MAX_VALUE, run));
        return BtArray.copyOf(
                Arrays.stream(addresses).map(Addresses::ip).distinct().toList());
    }

    @Builtin(
            name = "local_ip",
            permission = NET,
            doc = "This machine's IPv4 address on its default route, or `127.0.0.1` if it has none.")
    public String localIp() {
        return Objects.requireNonNullElse(Addresses.ofDefaultRoute(), LOOPBACK);
    }

    @Builtin(
            name = "interfaces",
            permission = NET,
            doc = "`{name, ip, family, internal}` for the default route, if there is one, and for loopback.")
    public BtArray interfaces() {
        String routed = Addresses.ofDefaultRoute();
        BtArray interfaces = routed == null ? new BtArray() : BtArray.of(describe("default", routed, false));
        return interfaces.add(describe("loopback", LOOPBACK, true));
    }

    private static BtObject describe(String name, String ip, boolean isInternal) {
        return new BtObject()
                .put("name", name)
                .put("ip", ip)
                .put("family", "IPv4")
                .put("internal", isInternal);
    }

    @Override
    public String typeName() {
        return "Net";
    }

    @Override
    public String text() {
        return "net";
    }
}
