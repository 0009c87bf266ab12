package dev.bt.internal.lib.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.ScriptRuntime;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.java_websocket.WebSocket;
import org.java_websocket.WebSocketAdapter;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.LimitExceededException;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.framing.CloseFrame;
import org.java_websocket.framing.ControlFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.handshake.HandshakeImpl1Client;
import org.java_websocket.handshake.Handshakedata;
import org.java_websocket.handshake.ServerHandshakeBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One connection's protocol. A subclass moves its bytes, since the library's own server and client start threads that
 * an engine could neither count nor stop.
 */
public abstract class WsWire {
    /** Hears of a connection on the thread that reads it, or on the timer's. No method may block. */
    public interface Receiver {
        void opened();

        void received(byte[] message);

        /** Called once, also if it never opened. The problem is null if the peer has closed or vanished. */
        void ended(@Nullable String problem);

        /** Called once and last, when the network connection has been given back. */
        void freed();
    }

    /**
     * The limits of a connection.
     *
     * @param idleMillis zero for no limit
     * @param patienceMillis how long a handshake may take, and how long a closing one
     */
    public record Terms(
            ScriptRuntime runtime, int messageLimit, int queueLimit, long idleMillis, long patienceMillis) {}

    static final int READ_BYTES = 16 << 10;
    private static final int MOST_HANDSHAKE_BYTES = 64 << 10;

    /** How long a peer gets to hang up once it has been sent everything. */
    static final long GOODBYE_MILLIS = 2000;

    final Terms terms;
    final WebSocketImpl protocol;
    private final Receiver receiver;

    /** The one path that an accepted connection may ask for; null in a client. */
    private final @Nullable String route;

    private final AtomicBoolean hasEnded = new AtomicBoolean();
    private final AtomicBoolean isFreed = new AtomicBoolean();
    private volatile boolean hasOpened;
    private volatile long heardNanos;
    private @Nullable Future<?> timer;
    private long handshakeBytes;

    WsWire(Terms terms, @Nullable String route, Receiver receiver) {
        this.terms = terms;
        this.route = route;
        this.receiver = receiver;
        Draft frames = new BoundedFrames();
        protocol = route == null
                ? new WebSocketImpl(new Events(), frames)
                : new WebSocketImpl(new Events(), List.of(frames));
    }

    /** There are bytes to write, or the protocol is done. */
    abstract void wakeWriter();

    abstract void closeConnection();

    /** Whether one more message may be queued. */
    public final boolean hasRoom() {
        return protocol.outQueue.size() < terms.queueLimit();
    }

    /** Queues a message, and tells whether the connection was still open. */
    public final boolean send(ByteBuffer message, boolean isText) {
        try {
            if (isText) {
                protocol.send(UTF_8.decode(message).toString());
            } else {
                protocol.send(message);
            }
            return true;
        } catch (WebsocketNotConnectedException closed) {
            return false;
        }
    }

    /** Closes the connection after what is queued. It does not wait. */
    public final void close() {
        protocol.close(CloseFrame.NORMAL);
    }

    /** As {@link #close}, because of a problem. */
    public final void fail(String problem) {
        end(problem);
        protocol.close(CloseFrame.POLICY_VALIDATION);
    }

    /** Drops the connection now. */
    public final void free(@Nullable String problem) {
        end(problem);
        if (isFreed.compareAndSet(false, true)) {
            setTimer(null, 0);
            closeConnection();
            receiver.freed();
        }
    }

    private void end(@Nullable String problem) {
        if (hasEnded.compareAndSet(false, true)) {
            receiver.ended(problem == null && !hasOpened ? "the connection ended during the handshake" : problem);
        }
    }

    final void awaitHandshake() {
        setTimer(() -> free("the handshake timed out"), terms.patienceMillis());
    }

    /** Everything has been written, and the last of it was the goodbye. */
    final void awaitHangUp() {
        setTimer(() -> free(null), GOODBYE_MILLIS);
    }

    final void ask(URI url, Map<String, String> headers) {
        HandshakeImpl1Client request = new HandshakeImpl1Client();
        String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
        request.setResourceDescriptor(url.getRawQuery() == null ? path : path + "?" + url.getRawQuery());
        request.put("Host", url.getRawAuthority());
        headers.forEach(request::put);
        try {
            protocol.startHandshake(request);
        } catch (InvalidDataException e) {
            free(e.getMessage());
        }
    }

    final void feed(ByteBuffer bytes) {
        handshakeBytes += hasOpened ? 0 : bytes.remaining();
        if (handshakeBytes > MOST_HANDSHAKE_BYTES) {
            free("the handshake is too long");
        } else if (bytes.hasRemaining() && !protocol.isFlushAndClose()) {
            try {
                protocol.decode(bytes);
            } catch (RuntimeException e) {
                free("the peer sent what is no WebSocket data: " + e.getMessage());
            }
        }
    }

    private synchronized void setTimer(@Nullable Runnable action, long millis) {
        if (timer != null) {
            timer.cancel(false);
        }
        timer = action == null || isFreed.get() ? null : terms.runtime().schedule(action, millis);
    }

    private void checkSilence() {
        long left = terms.idleMillis() - (System.nanoTime() - heardNanos) / 1_000_000;
        if (left <= 0) {
            fail("it was silent for " + terms.idleMillis() + " ms (BT_NET_IDLE_TTL_MS)");
        } else if (!hasEnded.get()) {
            setTimer(this::checkSilence, left);
        }
    }

    /** The library bounds a frame, but not what piles up between a message's first and last one. */
    private final class BoundedFrames extends Draft_6455 {
        private long messageBytes;

        BoundedFrames() {
            // A ping may be longer than the longest message.
            super(List.of(), Math.max(terms.messageLimit(), 125));
        }

        @Override
        public Draft copyInstance() {
            return this;
        }

        @Override
        public void processFrame(WebSocketImpl connection, Framedata frame) throws InvalidDataException {
            heardNanos = System.nanoTime();
            if (!(frame instanceof ControlFrame)) {
                messageBytes +=
                        Math.max(frame.isFin() ? 0 : 1, frame.getPayloadData().remaining());
                if (messageBytes > terms.messageLimit()) {
                    throw new LimitExceededException(terms.messageLimit());
                }
                messageBytes = frame.isFin() ? 0 : messageBytes;
            }
            super.processFrame(connection, frame);
        }
    }

    private final class Events extends WebSocketAdapter {
        @Override
        public ServerHandshakeBuilder onWebsocketHandshakeReceivedAsServer(
                WebSocket connection, Draft draft, ClientHandshake request) throws InvalidDataException {
            if (!request.getResourceDescriptor().split("\\?", 2)[0].equals(route)) {
                // The library answers this code with 404.
                throw new InvalidDataException(CloseFrame.PROTOCOL_ERROR, "it asked for another path than " + route);
            }
            return super.onWebsocketHandshakeReceivedAsServer(connection, draft, request);
        }

        @Override
        public void onWebsocketOpen(WebSocket connection, Handshakedata handshake) {
            hasOpened = true;
            heardNanos = System.nanoTime();
            setTimer(terms.idleMillis() > 0 ? WsWire.this::checkSilence : null, terms.idleMillis());
            receiver.opened();
        }

        @Override
        public void onWebsocketMessage(WebSocket connection, String text) {
            onWebsocketMessage(connection, UTF_8.encode(text));
        }

        @Override
        public void onWebsocketMessage(WebSocket connection, ByteBuffer data) {
            byte[] message = new byte[data.remaining()];
            data.get(message);
            if (!hasEnded.get()) {
                receiver.received(message);
            }
        }

        /** A peer that pings and never reads would fill the memory with answers. */
        @Override
        public void onWebsocketPing(WebSocket connection, Framedata ping) {
            if (hasRoom()) {
                super.onWebsocketPing(connection, ping);
            }
        }

        @Override
        public void onWebsocketCloseInitiated(WebSocket connection, int code, String reason) {
            if (code == CloseFrame.TOOBIG) {
                end("a message held more than " + terms.messageLimit() + " bytes (BT_NET_MESSAGE_LIMIT)");
            }
            setTimer(() -> free(null), terms.patienceMillis());
        }

        @Override
        public void onWebsocketClosing(WebSocket connection, int code, String reason, boolean isPeers) {
            end(hasOpened && (isPeers || code == CloseFrame.NORMAL) ? null : reason);
            if (isPeers) {
                setTimer(() -> free(null), terms.patienceMillis());
            }
        }

        @Override
        public void onWebsocketClose(WebSocket connection, int code, String reason, boolean isPeers) {
            free(null);
        }

        @Override
        public void onWebsocketError(WebSocket connection, Exception failure) {
            end(String.valueOf(failure.getMessage()));
        }

        @Override
        public void onWriteDemand(WebSocket connection) {
            wakeWriter();
        }

        @Override
        public @Nullable InetSocketAddress getLocalSocketAddress(WebSocket connection) {
            return null;
        }

        @Override
        public @Nullable InetSocketAddress getRemoteSocketAddress(WebSocket connection) {
            return null;
        }
    }
}
