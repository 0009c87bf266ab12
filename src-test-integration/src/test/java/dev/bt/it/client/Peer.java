package dev.bt.it.client;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An HTTP server on the loopback address that shows each request as it was sent, and can answer wrongly. */
final class Peer implements AutoCloseable {
    interface Handler {
        void answer(String request, OutputStream output) throws IOException, InterruptedException;
    }

    private static final Pattern LENGTH = Pattern.compile("(?i)\r\nContent-Length: (\\d+)");

    /** Each with its head and body, one character for each byte. */
    final List<String> requests = new CopyOnWriteArrayList<>();

    private final List<Socket> connections = new CopyOnWriteArrayList<>();
    private final ServerSocket listener;
    private final Handler handler;

    Peer(Handler handler) throws IOException {
        this(new ServerSocket(0, 128, InetAddress.getLoopbackAddress()), handler);
    }

    Peer(ServerSocket listener, Handler handler) {
        this.listener = listener;
        this.handler = handler;
        new Thread(this::accept).start();
    }

    static void reply(OutputStream output, int status, String body, String... headers) throws IOException {
        byte[] content = body.getBytes(ISO_8859_1);
        StringBuilder head = new StringBuilder("HTTP/1.1 " + status + " X\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        output.write((head + "Content-Length: " + content.length + "\r\n\r\n").getBytes(UTF_8));
        output.write(content);
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                socket.setTcpNoDelay(true);
                connections.add(socket);
                new Thread(() -> serve(socket)).start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            InputStream input = socket.getInputStream();
            StringBuilder head = new StringBuilder();
            for (int c = input.read(); c >= 0; c = input.read()) {
                if (head.append((char) c).indexOf("\r\n\r\n") >= 0) {
                    Matcher length = LENGTH.matcher(head);
                    byte[] body = input.readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
                    String request = head + new String(body, ISO_8859_1);
                    requests.add(request);
                    head.setLength(0);
                    handler.answer(request, socket.getOutputStream());
                }
            }
        } catch (IOException | InterruptedException gone) {
            // Tests look at what the client saw, and at which connections are open.
        }
    }

    int port() {
        return listener.getLocalPort();
    }

    String url() {
        return "http://127.0.0.1:" + port();
    }

    int connectionCount() {
        return connections.size();
    }

    boolean isIdle() {
        return connections.stream().allMatch(Socket::isClosed);
    }

    void dropConnections() {
        for (Socket socket : connections) {
            try {
                socket.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        dropConnections();
    }
}
