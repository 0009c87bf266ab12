package dev.bt.bench.part;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bt.bench.BenchFailure;
import dev.bt.bench.Options;
import dev.bt.bench.Scratch;
import dev.bt.bench.Server;
import dev.bt.bench.Table;
import dev.bt.bench.Timing;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** A broadcast to 5,000 WebSockets in a small heap, against hand-written endpoints. */
final class SocketsPart implements Part {
    private static final int SOCKETS = 5000;
    private static final int MESSAGE_BYTES = 100;
    private static final int SECONDS = 5;
    private static final List<String> FLAGS = List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

    @Override
    public void run(Options options) throws IOException, InterruptedException {
        Table table = new Table(
                "A broadcast to 5,000 WebSockets in a 256 MiB heap",
                "One client sends 100 bytes, and sends again when all have received them. BT runs under `bt serve`, and"
                        + " the endpoints in a Tomcat with the same WebSocket buffers.",
                List.of("Server", "Messages delivered a second", "BT against it"));
        int seconds = options.scaled(SECONDS);
        double bt;
        try (Scratch site = Scratch.create()) {
            site.write("room.bt", "web.socket(defworker('_room.bt'))");
            site.write("_room.bt", """
                pub fn on_open(socket) { socket.subscribe('room') }
                pub fn on_message(socket, text) { publish('room', text) }
                """);
            bt = measure(Server.ofFolder(site.folder(), FLAGS), "/room.bt", seconds);
        }
        table.row("BT", Table.number(bt), "");
        double queued = measure(Server.ofJavaRoom(FLAGS), "/queued", seconds);
        table.row("Endpoint with a queue for each client", Table.number(queued), Table.atLeast(bt / queued, 0.8));
        double blocking = measure(Server.ofJavaRoom(FLAGS), "/blocking", seconds);
        table.row("Endpoint with blocking sends", Table.number(blocking), Table.atLeast(bt / blocking, 0.8));
    }

    private static double measure(Server server, String path, int seconds) throws IOException, InterruptedException {
        List<SocketChannel> clients = new ArrayList<>();
        try (server;
                Selector selector = Selector.open()) {
            for (int i = 0; i < SOCKETS; i++) {
                clients.add(open(server.port(), path));
                clients.get(i)
                        .configureBlocking(false)
                        .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(256));
            }
            // The last client joins the room just after its handshake.
            Thread.sleep(1000);
            broadcastFor(seconds, clients.get(0), selector);
            return broadcastFor(seconds, clients.get(0), selector);
        } finally {
            for (SocketChannel client : clients) {
                client.close();
            }
        }
    }

    private static SocketChannel open(int port, String path) throws IOException {
        SocketChannel client = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        client.socket().setTcpNoDelay(true);
        client.write(
                US_ASCII.encode(
                        "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                                + "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAECAwQFBgcICQoLDA0ODw==\r\n\r\n"));
        ByteBuffer reply = ByteBuffer.allocate(1024);
        String head = "";
        while (!head.contains("\r\n\r\n") && client.read(reply) > 0) {
            head = new String(reply.array(), 0, reply.position(), US_ASCII);
        }
        if (!head.startsWith("HTTP/1.1 101")) {
            throw new BenchFailure("a WebSocket was refused:\n" + head);
        }
        return client;
    }

    private static double broadcastFor(int seconds, SocketChannel sender, Selector selector) throws IOException {
        long start = System.nanoTime();
        long delivered = 0;
        while (Timing.millisSince(start) < seconds * 1000L) {
            // A text frame, with a mask of zeros.
            sender.write(ByteBuffer.allocate(6 + MESSAGE_BYTES)
                    .put((byte) 0x81)
                    .put((byte) (0x80 | MESSAGE_BYTES))
                    .putInt(0)
                    .put("x".repeat(MESSAGE_BYTES).getBytes(US_ASCII))
                    .flip());
            for (long goal = delivered + SOCKETS; delivered < goal; ) {
                if (selector.select(20_000) == 0) {
                    throw new BenchFailure("a broadcast missed " + (goal - delivered) + " clients");
                }
                for (SelectionKey key : selector.selectedKeys()) {
                    delivered += read((SocketChannel) key.channel(), (ByteBuffer) key.attachment());
                }
                selector.selectedKeys().clear();
            }
        }
        return delivered * 1000.0 / Timing.millisSince(start);
    }

    /** Answers pings, and gives the number of whole messages. All frames are short ones. */
    private static int read(SocketChannel client, ByteBuffer bytes) throws IOException {
        if (client.read(bytes) < 0) {
            throw new BenchFailure("the server has closed a WebSocket");
        }
        int messages = 0;
        bytes.flip();
        while (bytes.remaining() >= 2 && bytes.remaining() >= 2 + bytes.get(bytes.position() + 1)) {
            int kind = bytes.get() & 0xff;
            int length = bytes.get();
            bytes.position(bytes.position() + length);
            if (kind == 0x81 && length == MESSAGE_BYTES) {
                messages++;
            } else if (kind == 0x89 && length == 0) {
                client.write(ByteBuffer.wrap(new byte[] {(byte) 0x8a, (byte) 0x80, 0, 0, 0, 0}));
            } else {
                throw new BenchFailure("a client got an unexpected frame of kind " + kind);
            }
        }
        bytes.compact();
        return messages;
    }
}
