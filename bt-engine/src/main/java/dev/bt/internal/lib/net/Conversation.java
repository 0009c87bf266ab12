package dev.bt.internal.lib.net;

import dev.bt.spi.Deadline;
import dev.bt.spi.Settings;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** Turns what an accepted connection receives into events. It runs on the socket thread. */
final class Conversation implements SocketLoop.Watcher {

    private final TcpConnection connection;
    private final Incoming incoming;
    private final Listening listener;
    private final long idleMillis;
    private Deadline silence;

    private Conversation(TcpConnection connection, SocketChannel channel, Listening listener, Settings settings) {
        this.connection = connection;
        this.listener = listener;
        incoming = new Incoming(channel, settings);
        idleMillis = settings.number(NetSettings.NET_IDLE_TTL_MS);
        silence = Deadline.after(idleMillis);
    }

    static void begin(TcpConnection connection, SocketChannel channel, Listening listener, Settings settings)
            throws IOException {
        if (listener.events.offer(() -> listener.call("on_connect", connection))) {
            listener.loop.watch(
                    channel, SelectionKey.OP_READ, new Conversation(connection, channel, listener, settings));
        } else {
            connection.release();
        }
    }

    @Override
    public void onReady(SelectionKey key) {
        silence = Deadline.after(idleMillis);
        try {
            byte[] piece = incoming.poll(!listener.isBinary);
            if (piece.length > 0 && !listener.events.offer(() -> deliver(piece))) {
                end(key, EventQueue.IS_FULL);
            } else if (incoming.hasEnded()) {
                end(key, null);
            }
        } catch (IOException e) {
            end(key, Sockets.reason(e));
        }
    }

    @Override
    public void onTick(SelectionKey key) {
        if (silence.remainingMillis() == 0) {
            end(key, "it was silent for " + idleMillis + " ms (BT_NET_IDLE_TTL_MS)");
        }
    }

    private void deliver(byte[] piece) {
        if (!connection.isClosed()) {
            listener.call("on_message", connection, listener.message(piece));
        }
    }

    /**
     * The connection closes only after its last message was handled, so a peer that has finished sending gets the
     * reply.
     */
    private void end(SelectionKey key, @Nullable String problem) {
        key.cancel();
        if (problem != null) {
            listener.events.add(() -> {
                if (!connection.isClosed()) {
                    listener.callOnError("the connection from " + connection.address() + " is closed: " + problem);
                }
            });
        }
        listener.events.add(() -> {
            if (!connection.isClosed()) {
                connection.release();
                listener.call("on_close", connection);
            }
        });
    }
}
