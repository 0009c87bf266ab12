package dev.bt.internal.lib.net;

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

/** A listener that accepts connections, of TCP or of WebSockets. */
abstract class StreamServer extends Handle {
    private static final int BACKLOG = 1024;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    final Listening listening;
    final Platform platform;
    final Owner owner;
    private final ServerSocketChannel channel;

    StreamServer(String protocol, ServerSocketChannel channel, BtObject config, Run run) throws IOException {
        super(protocol, Addresses.text(channel.getLocalAddress()), Owner.of(run));
        this.channel = channel;
        platform = run.platform();
        owner = Owner.of(run);
        listening = new Listening(config, run);
    }

    static StreamServer listen(InetSocketAddress address, Sockets.Setup<ServerSocketChannel, StreamServer> kind)
            throws IOException {
        // A listener takes none of the room that the limit leaves for connections.
        return Sockets.open(
                ServerSocketChannel.open(Addresses.familyOf(address.getAddress())), new Semaphore(1), channel -> {
                    StreamServer server = kind.complete(channel.bind(address, BACKLOG));
                    server.listening.loop.watch(channel, SelectionKey.OP_ACCEPT, key -> server.accept());
                    return server;
                });
    }

    /** Takes a new connection over, on the socket thread. A fault means that there is no room for it. */
    abstract void begin(SocketChannel accepted) throws IOException;

    private void accept() {
        try {
            SocketChannel accepted = channel.accept();
            if (accepted != null) {
                begin(accepted);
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

    @Override
    final void dispose() {
        Sockets.close(channel);
        listening.end();
    }
}
