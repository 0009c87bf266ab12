package dev.bt.internal.lib.websocket;

import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A listener's connection. It has no thread: a selector's calls {@link #onReady}. */
public final class AcceptedWire extends WsWire {
    private final SocketChannel channel;
    private volatile @Nullable SelectionKey watched;
    private boolean hasSaidGoodbye;

    public AcceptedWire(SocketChannel channel, String route, Terms terms, Receiver receiver) {
        super(terms, route, receiver);
        this.channel = channel;
        awaitHandshake();
    }

    public void onReady(SelectionKey key) {
        watched = key;
        try {
            if (key.isReadable() && !read()) {
                free(null);
                return;
            }
            // Cleared before the queue is looked at, so that no message which comes meanwhile is overlooked.
            key.interestOps(SelectionKey.OP_READ);
            write(key);
        } catch (IOException vanished) {
            free(null);
        }
    }

    private boolean read() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(READ_BYTES);
        boolean isOpen = channel.read(bytes) >= 0;
        feed(bytes.flip());
        return isOpen;
    }

    private void write(SelectionKey key) throws IOException {
        boolean isLast = protocol.isFlushAndClose();
        for (ByteBuffer next = protocol.outQueue.peek(); next != null; next = protocol.outQueue.peek()) {
            if (!hasSaidGoodbye) {
                channel.write(next);
                if (next.hasRemaining()) {
                    key.interestOpsOr(SelectionKey.OP_WRITE);
                    return;
                }
            }
            protocol.outQueue.remove();
        }
        if (isLast && !hasSaidGoodbye) {
            hasSaidGoodbye = true;
            // Closing with bytes unread would reset the connection, and the peer might lose the last messages.
            channel.shutdownOutput();
            awaitHangUp();
        }
    }

    @Override
    void wakeWriter() {
        SelectionKey key = watched;
        try {
            if (key != null) {
                key.interestOpsOr(SelectionKey.OP_WRITE);
                key.selector().wakeup();
            }
        } catch (CancelledKeyException closed) {
            free(null);
        }
    }

    @Override
    void closeConnection() {
        try {
            channel.close();
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A WebSocket did not close cleanly", e);
        }
        SelectionKey key = watched;
        if (key != null) {
            // The system frees a watched channel only in the selector's next round.
            key.selector().wakeup();
        }
    }
}
