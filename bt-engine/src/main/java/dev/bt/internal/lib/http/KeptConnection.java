package dev.bt.internal.lib.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.CodingErrorAction;
import org.apache.hc.client5.http.impl.io.DefaultHttpResponseParserFactory;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.apache.hc.core5.http.io.HttpMessageParser;
import org.apache.hc.core5.http.io.SessionInputBuffer;
import org.apache.hc.core5.io.CloseMode;
import org.jspecify.annotations.Nullable;

/** A connection whose socket has a channel, so that it can tell without waiting whether its peer has closed it. */
final class KeptConnection extends DefaultBHttpClientConnection implements ManagedHttpClientConnection {
    private static final Http1Config LIMITS = Http1Config.custom()
            .setMaxHeaderCount(256)
            .setMaxLineLength(32 << 10)
            .build();

    /** Only a parser is shown the connection's buffer. */
    private static final class Parser implements HttpMessageParser<ClassicHttpResponse> {
        private final HttpMessageParser<ClassicHttpResponse> usual =
                new DefaultHttpResponseParserFactory(LIMITS).create();
        private @Nullable SessionInputBuffer buffer;

        @Override
        public ClassicHttpResponse parse(SessionInputBuffer from, InputStream input) throws IOException, HttpException {
            buffer = from;
            return usual.parse(from, input);
        }

        boolean hasLeftovers() {
            return buffer != null && buffer.length() > 0;
        }
    }

    private final Parser parser;
    private final ByteBuffer probe = ByteBuffer.allocate(1);
    private volatile boolean isCut;
    private boolean wasReused;

    KeptConnection() {
        this(new Parser());
    }

    private KeptConnection(Parser parser) {
        super(
                LIMITS,
                UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE),
                UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE),
                null,
                null,
                null,
                limits -> parser);
        this.parser = parser;
    }

    static Socket newSocket() throws IOException {
        return SocketChannel.open().socket();
    }

    /**
     * An idle peer has nothing to say, so any byte ends the connection too. It may be a 408, the goodbye of TLS or the
     * rest of an overlong body, and the next call would take it for its response.
     */
    @Override
    public boolean isStale() throws IOException {
        // Some servers close after each response without saying so. The library's check gives them a millisecond.
        if (!wasReused && super.isStale()) {
            return true;
        }
        wasReused = true;
        SocketHolder holder = getSocketHolder();
        if (holder == null || parser.hasLeftovers()) {
            return true;
        }
        SocketChannel channel = holder.getBaseSocket().getChannel();
        channel.configureBlocking(false);
        int count = channel.read(probe);
        channel.configureBlocking(true);
        return count != 0;
    }

    @Override
    protected void bind(SocketHolder holder) throws IOException {
        super.bind(holder);
        // A cut that came before the socket did had nothing to close.
        if (isCut) {
            close(CloseMode.IMMEDIATE);
            throw new SocketException("the connection is closed");
        }
    }

    @Override
    public void close(CloseMode mode) {
        isCut = true;
        super.close(mode);
    }

    @Override
    public @Nullable Socket getSocket() {
        SocketHolder holder = getSocketHolder();
        return holder == null ? null : holder.getSocket();
    }

    /** The library saves and restores a read timeout with this pair, and these sockets have none. */
    @Override
    public void passivate() {}

    @Override
    public void activate() {}
}
