package dev.bt.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Answers each GET after 100 ms, and one for {@code /never} only once it has {@linkplain #recover recovered}. It is one
 * thread that does next to nothing, since it shares the processors with what is measured.
 */
public final class SlowBackend implements AutoCloseable {
    private record Pending(SocketChannel client, long dueNanos) {}

    private static final long DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final byte[] ANSWER = "HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n1.0842".getBytes(US_ASCII);

    private final Selector selector = Selector.open();
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final ByteBuffer request = ByteBuffer.allocate(4096);
    private final Queue<Pending> delayed = new ArrayDeque<>();
    private final Queue<Pending> hanging = new ArrayDeque<>();
    private volatile boolean hasRecovered;
    private volatile boolean isClosed;

    public SlowBackend() throws IOException {
        listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4096);
        listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        new Thread(this::serve, "slow-backend").start();
    }

    public String url() {
        return "http://127.0.0.1:" + listener.socket().getLocalPort() + "/";
    }

    public void recover() {
        hasRecovered = true;
    }

    private void serve() {
        try (selector;
                listener) {
            while (!isClosed) {
                selector.select(this::receive, delayed.isEmpty() ? 50 : 1);
                answerDue(delayed);
                if (hasRecovered) {
                    answerDue(hanging);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void receive(SelectionKey key) {
        try {
            if (!(key.channel() instanceof SocketChannel client)) {
                listener.accept().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            } else if (client.read(request.clear()) < 0) {
                client.close();
            } else {
                // On loopback, a GET arrives in one piece.
                boolean hangs = new String(request.array(), 0, request.position(), US_ASCII).startsWith("GET /never");
                (hangs ? hanging : delayed).add(new Pending(client, System.nanoTime() + DELAY_NANOS));
            }
        } catch (IOException clientHasGone) {
            key.cancel();
        }
    }

    private static void answerDue(Queue<Pending> queue) throws IOException {
        while (!queue.isEmpty() && queue.element().dueNanos() - System.nanoTime() <= 0) {
            SocketChannel client = queue.remove().client();
            try {
                client.write(ByteBuffer.wrap(ANSWER));
            } catch (IOException clientHasGone) {
                client.close();
            }
        }
    }

    @Override
    public void close() {
        isClosed = true;
    }
}
