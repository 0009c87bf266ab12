package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Tls;
import dev.bt.internal.lib.io.Cutoff;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLSocket;

/** TLS on a client's connection. Unlike the other sockets it blocks, and a wait is ended by closing the channel. */
final class TlsLayer {
    private final SocketChannel channel;
    private final SSLSocket socket;

    TlsLayer(SocketChannel channel, String host, Deadline patience, Run run) throws IOException {
        this.channel = channel;
        channel.configureBlocking(true);
        this.socket = blocking(channel, patience.remainingMillis(), run, () -> Tls.over(channel.socket(), host));
    }

    int write(ByteBuffer payload, Deadline patience, Run run) throws IOException {
        return blocking(channel, patience.remainingMillis(), run, () -> {
            socket.getOutputStream().write(payload.array(), payload.arrayOffset(), payload.capacity());
            return payload.capacity();
        });
    }

    /** Waits for some bytes and gives their number, or -1 at the end. A timeout leaves the connection open. */
    int read(ByteBuffer into, Deadline patience, Run run) throws IOException {
        return blocking(channel, Sockets.FOR_EVER, run, () -> {
            long millis = patience.remainingMillis();
            socket.setSoTimeout(millis > Integer.MAX_VALUE ? 0 : (int) Math.max(1, millis));
            int count =
                    socket.getInputStream().read(into.array(), into.arrayOffset() + into.position(), into.remaining());
            into.position(into.position() + Math.max(0, count));
            return count;
        });
    }

    private static <T> T blocking(SocketChannel channel, long millis, Run run, Sockets.Operation<T> operation)
            throws IOException {
        if (!channel.isOpen()) {
            throw new ClosedChannelException();
        }
        Cutoff cutoff = new Cutoff(run, millis, () -> Sockets.close(channel));
        try (cutoff;
                Deadline.Wait ignored = run.deadline().beginWait()) {
            return operation.perform();
        } catch (IOException e) {
            throw cutoff.hasCut() || e instanceof SocketTimeoutException
                    ? new SocketTimeoutException("it timed out")
                    : e;
        }
    }

    /** Tells the peer that the data is complete, unless that would have to wait. */
    void finish() {
        try {
            if (channel.isOpen() && hasRoom()) {
                channel.configureBlocking(true);
                socket.shutdownOutput();
            }
        } catch (IOException e) {
            ScriptRuntime.log().log(System.Logger.Level.DEBUG, "A TLS connection did not end cleanly", e);
        }
    }

    private boolean hasRoom() throws IOException {
        channel.configureBlocking(false);
        // Closing with unread bytes, such as the server's session tickets, would reset the connection.
        channel.read(ByteBuffer.allocate(socket.getSession().getPacketBufferSize()));
        try (Selector selector = Selector.open()) {
            channel.register(selector, SelectionKey.OP_WRITE);
            return selector.selectNow() > 0;
        }
    }
}
