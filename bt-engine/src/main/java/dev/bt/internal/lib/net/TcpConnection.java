package dev.bt.internal.lib.net;

import static dev.bt.annot.InRequest.LIMITED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.client.Names;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.Deadline;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.text.HostText;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A TCP connection that a script has made or a listener has accepted. */
public final class TcpConnection extends Handle {
    private static final int WRITE_PIECE = 64 << 10;

    private final SocketChannel channel;
    private final Platform platform;
    private final long timeoutMillis;

    /** Null if a listener reads the connection. */
    private final @Nullable Incoming incoming;

    private final @Nullable TlsLayer tls;

    private TcpConnection(
            SocketChannel channel,
            String address,
            long timeoutMillis,
            @Nullable Incoming incoming,
            @Nullable TlsLayer tls,
            Owner owner,
            Platform platform)
            throws IOException {
        super("tcp", address, owner);
        this.channel = channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        this.platform = platform;
        this.timeoutMillis = timeoutMillis;
        this.incoming = incoming;
        this.tls = tls;
    }

    static TcpConnection accepted(SocketChannel channel, Owner owner, Platform platform) throws IOException {
        long timeout = platform.settings().number(EngineSettings.IO_TIMEOUT_MS);
        return new TcpConnection(
                channel, Addresses.text(channel.getRemoteAddress()), timeout, null, null, owner, platform);
    }

    static TcpConnection connect(String host, int port, boolean isTls, long timeoutMillis, Run run) {
        String address = HostText.withPort(host, port);
        Deadline patience = Deadline.after(timeoutMillis);
        return Sockets.attempt("connect to " + address, run, () -> {
            IOException failure = new UnknownHostException();
            for (InetAddress candidate : Names.lookUp(host, patience.remainingMillis(), run)) {
                try {
                    return Sockets.open(SocketChannel.open(), NetCounters.of(run.platform()).tcpSockets, channel -> {
                        channel.connect(new InetSocketAddress(candidate, port));
                        while (!channel.finishConnect()) {
                            Sockets.await(channel, SelectionKey.OP_CONNECT, patience, run);
                        }
                        return new TcpConnection(
                                channel,
                                address,
                                timeoutMillis,
                                new Incoming(channel, run.settings()),
                                isTls ? new TlsLayer(channel, host, patience, run) : null,
                                Owner.of(run),
                                run.platform());
                    });
                } catch (IOException e) {
                    // A refused certificate says more than that the host's other address is closed.
                    failure = failure instanceof SSLException ? failure : e;
                }
            }
            throw failure;
        });
    }

    @Builtin(
            name = "write",
            inRequest = LIMITED,
            doc = "Sends all of `data` (Bytes, text or an Array of numbers) and gives the number of bytes.")
    public long write(Run run, @Default(Default.EMPTY) Object data) {
        ByteBuffer payload = Sockets.payload(data, run);
        Deadline patience = Deadline.after(timeoutMillis);
        return Sockets.attempt("write to " + address(), run, () -> {
            if (tls != null) {
                return tls.write(payload, patience, run);
            }
            do {
                // The JDK copies all that it is offered into native memory, however little the socket takes.
                if (channel.write(payload.limit(Math.min(payload.capacity(), payload.position() + WRITE_PIECE))) == 0
                        && payload.hasRemaining()) {
                    Sockets.await(channel, SelectionKey.OP_WRITE, patience, run);
                }
            } while (payload.position() < payload.capacity());
            return payload.capacity();
        });
    }

    @Builtin(name = "send", inRequest = LIMITED, doc = "The same as `write`.")
    public long send(Run run, @Default(Default.EMPTY) Object data) {
        return write(run, data);
    }

    @Builtin(name = "read", inRequest = LIMITED, doc = """
            Waits for data and gives up to 8192 bytes of it as text, never half a character. It gives `''` once \
            the peer has finished. An accepted connection's data goes to `on_message` instead.""")
    public String read(Run run) {
        return new String(receive(true, run), UTF_8);
    }

    @Builtin(name = "read_bytes", inRequest = LIMITED, doc = "As `read`, but gives Bytes.")
    public Bytes readBytes(Run run) {
        return new Bytes(receive(false, run));
    }

    private byte[] receive(boolean asText, Run run) {
        Incoming source = incoming;
        if (source == null) {
            throw new Fault("an accepted connection cannot be read; its data goes to the listener's on_message");
        }
        Deadline patience = Deadline.after(timeoutMillis);
        return Sockets.attempt("read from " + address(), run, () -> {
            while (true) {
                byte[] piece = tls == null ? source.poll(asText) : source.await(tls, asText, patience, run);
                if (piece.length > 0 || source.hasEnded()) {
                    return piece;
                } else if (tls == null) {
                    Sockets.await(channel, SelectionKey.OP_READ, patience, run);
                }
            }
        });
    }

    @Builtin(
            name = "close",
            doc = "Closes the connection and gives `true`. The end of the script or request does so too.")
    public boolean close() {
        return release();
    }

    @Override
    void dispose() {
        if (tls != null) {
            tls.finish();
        }
        Sockets.close(channel, NetCounters.of(platform).tcpSockets);
        SocketLoop loop = incoming == null ? platform.startedService(SocketLoop.class) : null;
        if (loop != null) {
            loop.noticeClosing();
        }
    }

    @Override
    public String typeName() {
        return "TcpClient";
    }

    @Override
    public String text() {
        return "tcp client";
    }
}
