package dev.bt.internal.lib.websocket;

import dev.bt.internal.lib.client.Tls;
import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A client's connection, with one thread that reads and one that writes. An interrupt of either ends it. */
public final class ClientWire extends WsWire {
    private final Semaphore news = new Semaphore(0);
    private volatile @Nullable SocketChannel channel;
    private volatile boolean isClosed;

    public ClientWire(Terms terms, Receiver receiver) {
        super(terms, null, receiver);
    }

    /** Begins to connect to the first of the host's addresses that answers. */
    public void start(URI url, InetAddress[] addresses, Map<String, String> headers) {
        awaitHandshake();
        startThread("bt-ws-reader", () -> {
            Socket socket = connect(url, addresses);
            startThread("bt-ws-writer", () -> write(socket.getOutputStream()));
            ask(url, headers);
            read(socket.getInputStream());
        });
    }

    private interface Transfer {
        void run() throws IOException, InterruptedException;
    }

    private void startThread(String name, Transfer transfer) {
        terms.runtime()
                .newThread(name, () -> {
                    try {
                        transfer.run();
                    } catch (IOException | InterruptedException | RuntimeException e) {
                        free(Objects.requireNonNullElse(e.getMessage(), "the socket is closed"));
                    }
                })
                .start();
    }

    private Socket connect(URI url, InetAddress[] addresses) throws IOException {
        boolean isSecure = url.getScheme().equalsIgnoreCase("wss");
        int port = url.getPort() >= 0 ? url.getPort() : isSecure ? 443 : 80;
        Socket plain = connect(addresses, port);
        plain.setTcpNoDelay(true);
        return isSecure ? Tls.over(plain, url.getHost()) : plain;
    }

    private Socket connect(InetAddress[] addresses, int port) throws IOException {
        for (int i = 0; ; i++) {
            SocketChannel attempt = SocketChannel.open();
            channel = attempt;
            try {
                if (isClosed) {
                    attempt.close();
                }
                attempt.socket().connect(new InetSocketAddress(addresses[i], port), (int)
                        (terms.patienceMillis() / addresses.length));
                return attempt.socket();
            } catch (IOException e) {
                attempt.close();
                if (i == addresses.length - 1) {
                    throw e;
                }
            }
        }
    }

    private void read(InputStream in) throws IOException {
        while (true) {
            // The library may keep the buffer that it is given.
            byte[] bytes = new byte[READ_BYTES];
            int count = in.read(bytes);
            if (count < 0) {
                free(null);
                return;
            }
            feed(ByteBuffer.wrap(bytes, 0, count));
        }
    }

    private void write(OutputStream out) throws IOException, InterruptedException {
        while (!isClosed) {
            news.acquire();
            news.drainPermits();
            boolean isLast = protocol.isFlushAndClose();
            for (ByteBuffer next = protocol.outQueue.poll(); next != null; next = protocol.outQueue.poll()) {
                out.write(next.array(), next.arrayOffset() + next.position(), next.remaining());
            }
            if (isLast) {
                awaitHangUp();
                return;
            }
        }
    }

    @Override
    void wakeWriter() {
        news.release();
    }

    @Override
    void closeConnection() {
        isClosed = true;
        news.release();
        SocketChannel open = channel;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A WebSocket did not close cleanly", e);
        }
    }
}
