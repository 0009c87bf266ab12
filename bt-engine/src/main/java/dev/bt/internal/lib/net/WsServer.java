package dev.bt.internal.lib.net;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A listener for WebSockets, on a port of its own. */
public final class WsServer extends StreamServer {
    private final String route;
    private final Run run;

    WsServer(ServerSocketChannel channel, BtObject config, Run run) throws IOException {
        super("ws", channel, config, run);
        this.route = config.textOr("route", "/ws");
        this.run = run;
    }

    @Override
    void begin(SocketChannel accepted) throws IOException {
        WsSocket.accept(accepted, route, this, run);
    }

    @Builtin(name = "close", doc = "Stops listening and gives `true`. Accepted connections stay open.")
    public boolean close() {
        return release();
    }

    @Override
    public String typeName() {
        return "WsServer";
    }

    @Override
    public String text() {
        return "ws server";
    }
}
