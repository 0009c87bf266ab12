package dev.bt.it.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A bare loopback socket, for what a well-behaved client would not send, and for clients that stall or vanish. */
public final class RawConnection implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;

    public RawConnection(int port) {
        try {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            socket.setSoTimeout((int) Await.PATIENCE.toMillis());
            socket.setTcpNoDelay(true);
            in = new BufferedInputStream(socket.getInputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends a request's head with the target exactly as given. A {@code Host} is added unless a line has one. */
    public RawConnection request(String method, String target, String... headerLines) {
        List<String> lines = new ArrayList<>(List.of(headerLines));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add(0, "Host: localhost");
        }
        return send(method + " " + target + " HTTP/1.1\r\n" + String.join("\r\n", lines) + "\r\n\r\n");
    }

    public RawConnection send(String text) {
        return send(text.getBytes(UTF_8));
    }

    public RawConnection send(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a status line and headers, and leaves any body unread. */
    public Reply readHead() {
        return read(false);
    }

    public Reply readReply() {
        return read(true);
    }

    /** Reads up to and including {@code end}. */
    public String readUntil(String end) {
        try {
            ByteArrayOutputStream seen = new ByteArrayOutputStream();
            byte[] wanted = end.getBytes(UTF_8);
            while (true) {
                int next = in.read();
                if (next < 0) {
                    throw new EOFException("The connection ended after: " + seen.toString(UTF_8));
                }
                seen.write(next);
                if ((byte) next == wanted[wanted.length - 1]
                        && seen.toString(UTF_8).endsWith(end)) {
                    return seen.toString(UTF_8);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public InputStream input() {
        return in;
    }

    /** Drops the connection with a TCP reset. */
    public void reset() {
        try {
            socket.setSoLinger(true, 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        close();
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Reply read(boolean withBody) {
        int status = Integer.parseInt(line().split(" ", -1)[1]);
        Map<String, List<String>> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] field = line.split(":", 2);
            fields.computeIfAbsent(field[0], name -> new ArrayList<>()).add(field[1].strip());
        }
        HttpHeaders headers = HttpHeaders.of(fields, (name, value) -> true);
        boolean hasBody = withBody && status >= 200 && status != 204 && status != 304;
        try {
            return new Reply(status, headers, hasBody ? body(headers) : new byte[0]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private byte[] body(HttpHeaders headers) throws IOException {
        if (headers.firstValue("Transfer-Encoding").isEmpty()) {
            return in.readNBytes(
                    (int) headers.firstValueAsLong("Content-Length").orElse(Integer.MAX_VALUE));
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        int size;
        do {
            size = Integer.parseInt(line(), 16);
            body.write(in.readNBytes(size));
            line();
        } while (size > 0);
        return body.toByteArray();
    }

    private String line() {
        return readUntil("\r\n").strip();
    }
}
