package dev.bt.internal.lib.net;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A listening TCP socket. */
public final class TcpServer extends Handle {
    private static final int BACKLOG = 1024;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final ServerSocketChannel channel;
    private final Listening listening;
    private final Platform platform;
    private final Owner owner;
    private final Semaphore room;

    private TcpServer(ServerSocketChannel channel, BtObject config, Run run) throws IOException {
        super("tcp", Addresses.text(channel.getLocalAddress()), Owner.of(run));
        this.channel = channel;
        platform = run.platform();
        owner = Owner.of(run);
        room = NetCounters.of(platform).tcpSockets;
        listening = new Listening(config, run);
    }

    static TcpServer listen(InetSocketAddress address, BtObject config, Run run) throws IOException {
        // A listener takes none of the room that the limit leaves for connections.
        return Sockets.open(
                ServerSocketChannel.open(Addresses.familyOf(address.getAddress())), new Semaphore(1), channel -> {
                    TcpServer server = new TcpServer(channel.bind(address, BACKLOG), config, run);
                    server.listening.loop.watch(channel, SelectionKey.OP_ACCEPT, key -> server.accept());
                    return server;
                });
    }

    private void accept() {
        try {
            SocketChannel accepted = channel.accept();
            if (accepted != null) {
                TcpConnection connection =
                        Sockets.open(accepted, room, same -> TcpConnection.accepted(accepted, owner, platform));
                Conversation.begin(connection, accepted, listening, platform.settings());
            }
        } catch (Fault overLimit) {
            listening.offerError("a connection to " + address() + " was dropped: " + overLimit.getMessage());
        } catch (ClosedChannelException closedByScript) {
            ScriptRuntime.log().log(Level.DEBUG, "A socket was closed while it was being accepted", closedByScript);
        } catch (IOException e) {
            listening.offerError("cannot accept a connection to " + address() + ": " + Sockets.reason(e));
            // Out of file descriptors, the listener would be ready again at once.
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    @Builtin(name = "close", doc = "Stops listening and gives `true`. Accepted connections stay open.")
    public boolean close() {
        return release();
    }

    @Override
    void dispose() {
        Sockets.close(channel);
        listening.end();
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
