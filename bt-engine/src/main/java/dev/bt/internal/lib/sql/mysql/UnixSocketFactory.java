package dev.bt.internal.lib.sql.mysql;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.protocol.ServerSession;
import com.mysql.cj.protocol.SocketConnection;
import com.mysql.cj.protocol.SocketFactory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;

/** Lets the driver, which makes this class by its name, talk over a Unix socket. */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
public final class UnixSocketFactory implements SocketFactory {
    static final String PATH = "unixSocketPath";

    @Override
    public <T extends Closeable> T connect(String host, int port, PropertySet properties, int loginTimeout)
            throws IOException {
        String path = properties.getStringProperty(PATH).getValue();
        return (T) new ChannelSocket(SocketChannel.open(UnixDomainSocketAddress.of(path)));
    }

    @Override
    public <T extends Closeable> T performTlsHandshake(SocketConnection connection, ServerSession session)
            throws IOException {
        throw new IOException("a Unix socket does not use TLS");
    }

    /** The JDK offers Unix sockets only as channels. Reads have no timeout, and end when the socket is closed. */
    private static final class ChannelSocket extends Socket {
        private final SocketChannel channel;

        ChannelSocket(SocketChannel channel) {
            this.channel = channel;
        }

        @Override
        public InputStream getInputStream() {
            return Channels.newInputStream(channel);
        }

        @Override
        public OutputStream getOutputStream() {
            return Channels.newOutputStream(channel);
        }

        @Override
        public synchronized void setSoTimeout(int millis) {}

        @Override
        public SocketAddress getRemoteSocketAddress() {
            return UnixDomainSocketAddress.of("");
        }

        @Override
        public void shutdownInput() throws IOException {
            channel.shutdownInput();
        }

        @Override
        public boolean isClosed() {
            return !channel.isOpen();
        }

        @Override
        public synchronized void close() throws IOException {
            channel.close();
        }
    }
}
