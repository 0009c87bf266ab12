package dev.bt.it.harness;

import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The JDK's WebSocket client. It gives text as it is, and {@code bytes HEX} or {@code closed CODE REASON} for the rest. */
public final class SocketClient implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final BlockingQueue<String> received = new LinkedBlockingQueue<>();
    private final StringBuilder text = new StringBuilder();
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();
    private final AtomicInteger pings = new AtomicInteger();
    private final WebSocket socket;

    /** @param headers names and values in turn */
    public SocketClient(String url, String... headers) {
        WebSocket.Builder builder = HTTP.newWebSocketBuilder().connectTimeout(Await.PATIENCE);
        for (int i = 0; i < headers.length; i += 2) {
            builder.header(headers[i], headers[i + 1]);
        }
        socket = builder.buildAsync(URI.create(url.replaceFirst("^http", "ws")), this)
                .join();
    }

    /** Sends a handshake on a bare connection, which answers no ping and reads only when told to. */
    public static Reply handshake(RawConnection connection, String target, String... headerLines) {
        List<String> lines = new ArrayList<>(List.of(
                "Upgrade: websocket",
                "Connection: Upgrade",
                "Sec-WebSocket-Version: 13",
                "Sec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw=="));
        lines.addAll(List.of(headerLines));
        return connection.request("GET", target, lines.toArray(String[]::new)).readHead();
    }

    public SocketClient send(String message) {
        socket.sendText(message, true).join();
        return this;
    }

    public WebSocket socket() {
        return socket;
    }

    public String next() {
        try {
            String next = received.poll(Await.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            if (next == null) {
                throw new AssertionError("No message came");
            }
            return next;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public int pings() {
        return pings.get();
    }

    @Override
    public void onOpen(WebSocket opened) {
        opened.request(Long.MAX_VALUE);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean isLast) {
        text.append(piece);
        if (isLast) {
            received.add(text.toString());
            text.setLength(0);
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket from, ByteBuffer piece, boolean isLast) {
        while (piece.hasRemaining()) {
            binary.write(piece.get());
        }
        if (isLast) {
            received.add("bytes " + HexFormat.of().formatHex(binary.toByteArray()));
            binary.reset();
        }
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onPing(WebSocket from, ByteBuffer data) {
        pings.incrementAndGet();
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket from, int code, String reason) {
        received.add(("closed " + code + " " + reason).strip());
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable cause) {
        received.add("closed abruptly: " + cause);
    }

    @Override
    public void close() {
        socket.abort();
    }
}
