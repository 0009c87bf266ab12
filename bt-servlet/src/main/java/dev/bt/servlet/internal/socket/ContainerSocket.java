package dev.bt.servlet.internal.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.host.ScriptValues;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.websocket.CloseReason;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.Endpoint;
import jakarta.websocket.EndpointConfig;
import jakarta.websocket.Extension;
import jakarta.websocket.MessageHandler;
import jakarta.websocket.PongMessage;
import jakarta.websocket.SendHandler;
import jakarta.websocket.SendResult;
import jakarta.websocket.Session;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpointConfig;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The container's side of a {@link SocketLink}, and the only class that uses Jakarta WebSocket. Jetty needs it public. */
public final class ContainerSocket extends Endpoint implements SendHandler {
    /** How long a ping or a close may wait for the client. */
    static final long CONTROL_MILLIS = 2000;

    private final SocketLink link;

    /** Set before the link hears of this object. */
    @SuppressWarnings("NullAway.Init")
    private Session session;

    private @Nullable StringBuilder text;
    private @Nullable ByteArrayOutputStream binary;

    /**
     * A send is over when its call has returned and its result has come, in either order. Jetty may report the result
     * from inside the call, and refuses another kind of message until that call returns.
     */
    private final AtomicInteger stepsLeft = new AtomicInteger();

    private ContainerSocket(SocketLink link) {
        this.link = link;
    }

    static void upgrade(Object container, HttpServletRequest request, HttpServletResponse response, SocketLink link)
            throws IOException {
        ServerEndpointConfig config = ServerEndpointConfig.Builder.create(ContainerSocket.class, "/")
                .configurator(new Terms(link))
                .build();
        try {
            ((ServerContainer) container).upgradeHttpToWebSocket(request, response, config, Map.of());
        } catch (DeploymentException e) {
            throw new IOException("The container cannot open a WebSocket", e);
        }
    }

    private static final class Terms extends ServerEndpointConfig.Configurator {
        private final SocketLink link;

        Terms(SocketLink link) {
            this.link = link;
        }

        @Override
        public <T> T getEndpointInstance(Class<T> type) {
            return type.cast(new ContainerSocket(link));
        }

        /** {@link Handshake} has checked it. */
        @Override
        public boolean checkOrigin(String origin) {
            return true;
        }

        @Override
        public String getNegotiatedSubprotocol(List<String> supported, List<String> requested) {
            return "";
        }

        /** Compression would take hundreds of kilobytes for each socket, and redo its work for each subscriber. */
        @Override
        public List<Extension> getNegotiatedExtensions(List<Extension> installed, List<Extension> requested) {
            return List.of();
        }
    }

    @Override
    public void onOpen(Session opened, EndpointConfig config) {
        session = opened;
        // The link's pings decide when a client is gone. This only ends what a container would keep afterwards.
        opened.setMaxIdleTimeout(2L * link.hub.patienceMillis);
        opened.getUserProperties().put("org.apache.tomcat.websocket.BLOCKING_SEND_TIMEOUT", CONTROL_MILLIS);
        opened.getUserProperties().put("org.apache.tomcat.websocket.SESSION_CLOSE_TIMEOUT", CONTROL_MILLIS);
        // For whole messages, Tomcat would keep a buffer of the largest size for each socket.
        opened.addMessageHandler(String.class, (MessageHandler.Partial<String>) this::onText);
        opened.addMessageHandler(ByteBuffer.class, (MessageHandler.Partial<ByteBuffer>) this::onBinary);
        opened.addMessageHandler(PongMessage.class, (MessageHandler.Whole<PongMessage>) pong -> link.heard());
        link.opened(this);
    }

    private void onText(String piece, boolean isLast) {
        StringBuilder earlier = text;
        text = null;
        if (!link.admit(piece.getBytes(UTF_8).length)) {
            return;
        }
        if (isLast) {
            link.received(earlier == null ? piece : earlier.append(piece).toString());
        } else {
            text = earlier == null ? new StringBuilder(piece) : earlier.append(piece);
        }
    }

    private void onBinary(ByteBuffer piece, boolean isLast) {
        ByteArrayOutputStream all = binary == null ? new ByteArrayOutputStream() : binary;
        binary = null;
        if (!link.admit(piece.remaining())) {
            return;
        }
        byte[] bytes = new byte[piece.remaining()];
        piece.get(bytes);
        all.writeBytes(bytes);
        if (isLast) {
            link.received(ScriptValues.bytes(all.toByteArray()));
        } else {
            binary = all;
        }
    }

    /** Begins to send a String or a byte array. */
    void send(Object content) {
        stepsLeft.set(2);
        try {
            if (content instanceof byte[] bytes) {
                session.getAsyncRemote().sendBinary(ByteBuffer.wrap(bytes), this);
            } else {
                session.getAsyncRemote().sendText((String) content, this);
            }
            if (stepsLeft.decrementAndGet() == 0) {
                link.writeNextLater();
            }
        } catch (RuntimeException e) {
            onError(session, e);
        }
    }

    @Override
    public void onResult(SendResult result) {
        if (!result.isOK()) {
            onError(session, result.getException());
        } else if (stepsLeft.decrementAndGet() == 0) {
            link.writeNext();
        }
    }

    void ping() {
        try {
            session.getBasicRemote().sendPing(ByteBuffer.allocate(0));
            link.writeNextLater();
        } catch (IOException | RuntimeException e) {
            onError(session, e);
        }
    }

    void close(Closing why) {
        try {
            if (session.isOpen()) {
                // Jetty would otherwise keep the connection of a client that does not read.
                session.setMaxIdleTimeout(link.hub.patienceMillis);
                session.close(new CloseReason(CloseReason.CloseCodes.getCloseCode(why.code()), why.reason()));
            }
        } catch (IOException | RuntimeException e) {
            ScriptRuntime.log().log(Level.DEBUG, "A WebSocket did not close cleanly", e);
        }
    }

    @Override
    public void onError(Session failed, Throwable cause) {
        ScriptRuntime.log().log(Level.DEBUG, "A WebSocket was cut short", cause);
        link.broke();
    }

    @Override
    public void onClose(Session closed, CloseReason reason) {
        link.closed();
    }
}
