package dev.bt.internal.lib.net;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** A listening TCP socket. */
public final class TcpServer extends StreamServer {

    TcpServer(ServerSocketChannel channel, BtObject config, Run run) throws IOException {
        super("tcp", channel, config, run);
    }

    @Override
    void begin(SocketChannel accepted) throws IOException {
        TcpConnection connection = Sockets.open(
                accepted,
                NetCounters.of(platform).tcpSockets,
                same -> TcpConnection.accepted(accepted, owner, platform));
        Conversation.begin(connection, accepted, listening, platform.settings());
    }

    @Builtin(name = "close", doc = "Stops listening and gives `true`. Accepted connections stay open.")
    public boolean close() {
        return release();
    }

    @Override
    public String typeName() {
        return "TcpServer";
    }

    @Override
    public String text() {
        return "tcp server";
    }
}
