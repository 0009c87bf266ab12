package dev.bt.cli.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bt.servlet.internal.exchange.BareEventStream;
import dev.bt.servlet.internal.exchange.Handover;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.connector.CoyoteAdapter;
import org.apache.coyote.ActionCode;
import org.apache.coyote.Processor;
import org.apache.coyote.Request;
import org.apache.coyote.Response;
import org.apache.coyote.UpgradeToken;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.coyote.http11.upgrade.UpgradeGroupInfo;
import org.apache.coyote.http11.upgrade.UpgradeProcessorExternal;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/**
 * HTTP/1.1 that keeps within the heap. Tomcat holds large buffers for each open request, and by itself would take
 * requests until the heap is full. It also lets an event stream give those buffers back: see {@link BareEventStream}.
 */
final class BoundedProtocol extends Http11NioProtocol {
    private static final int READ_BUFFER_BYTES = 4 << 10;
    private static final int CONNECTION_BYTES = 15 << 10;

    /** What a request takes besides the buffer for its head. */
    private static final int REQUEST_BYTES = 70 << 10;

    private static final String REASON = "The server has no memory for more requests";
    private static final byte[] REFUSAL = ("HTTP/1.1 503 \r\nRetry-After: 1\r\nConnection: close\r\n"
                    + "Content-Type: text/plain\r\nContent-Length: " + REASON.length() + "\r\n\r\n" + REASON)
            .getBytes(US_ASCII);

    private final long budget = Runtime.getRuntime().maxMemory() / 3 * 2;
    private final long requestBytes;
    private final Connector connector;

    /** The processors that hold a request, with their connections. */
    private final Map<Processor, SocketWrapperBase<?>> busy = new ConcurrentHashMap<>();

    /** @param headBytes the most that a request's line and headers may take */
    BoundedProtocol(int headBytes) {
        requestBytes = (long) REQUEST_BYTES + headBytes;
        setMaxHttpRequestHeaderSize(headBytes);
        getEndpoint().getSocketProperties().setAppReadBufSize(READ_BUFFER_BYTES);
        // Further connections wait in the system's queue.
        setMaxConnections((int) Math.min(Integer.MAX_VALUE, budget * 3 / 4 / CONNECTION_BYTES));
        // Idle processors keep their buffers.
        setProcessorCache((int) Math.min(1024, budget / 5 / requestBytes));
        connector = new Connector(this);
    }

    Connector connector() {
        return connector;
    }

    private boolean admit(Processor processor, SocketWrapperBase<?> connection) {
        if (isFull() && !busy.containsKey(processor)) {
            // Tomcat does not recycle a processor whose connection was closed under it.
            busy.values().removeIf(SocketWrapperBase::isClosed);
            if (isFull()) {
                return false;
            }
        }
        busy.put(processor, connection);
        return true;
    }

    private boolean isFull() {
        return busy.size() * requestBytes + getConnectionCount() * CONNECTION_BYTES > budget;
    }

    private static void refuse(SocketWrapperBase<?> connection) throws IOException {
        // Closing with the request unread would reset the connection, and the client might lose the answer.
        if (connection.read(false, ByteBuffer.allocate(READ_BUFFER_BYTES)) >= 0) {
            connection.write(false, REFUSAL, 0, REFUSAL.length);
            connection.flush(false);
        }
    }

    @Override
    protected Processor createProcessor() {
        ProcessorAdapter adapter = new ProcessorAdapter();
        adapter.processor = new Http11Processor(this, adapter) {
            @Override
            public SocketState service(SocketWrapperBase<?> connection) throws IOException {
                if (admit(this, connection)) {
                    return super.service(connection);
                }
                refuse(connection);
                return SocketState.CLOSED;
            }

            /** Tomcat itself honours an upgrade only if the request has never been asynchronous. */
            @Override
            protected SocketState dispatchEndRequest() {
                return isUpgrade() ? SocketState.UPGRADING : super.dispatchEndRequest();
            }
        };
        return adapter.processor;
    }

    @Override
    protected Processor createUpgradeProcessor(SocketWrapperBase<?> connection, UpgradeToken token) {
        if (!(token.httpUpgradeHandler() instanceof BareEventStream)) {
            return super.createUpgradeProcessor(connection, token);
        }
        return new UpgradeProcessorExternal(connection, token, new UpgradeGroupInfo()) {
            /** Tomcat would leave the socket open until the client next does something. */
            @Override
            public void close() {
                connection.close();
            }
        };
    }

    /** The adapter of one processor. */
    private final class ProcessorAdapter extends CoyoteAdapter {
        @Nullable
        Processor processor;

        ProcessorAdapter() {
            super(connector);
        }

        @Override
        public void service(Request request, Response response) throws Exception {
            Handover handover = handler -> {
                Context webapp = ((org.apache.catalina.connector.Request) request.getNote(ADAPTER_NOTES)).getContext();
                request.action(ActionCode.UPGRADE, new UpgradeToken(handler, webapp, null, "event-stream"));
            };
            request.setAttribute(Handover.ATTRIBUTE, handover);
            super.service(request, response);
        }

        /** A processor's {@code recycle} cannot be overridden, but it calls this. */
        @Override
        public void checkRecycled(Request request, Response response) {
            busy.remove(processor);
            super.checkRecycled(request, response);
        }
    }
}
