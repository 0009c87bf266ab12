package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.limit.LastingConnections;
import dev.bt.spi.Backlog;
import dev.bt.spi.Settings;
import java.util.concurrent.Semaphore;

/** The exchanges of one webapp that are under way. */
public final class Traffic {
    /** What a container keeps for an open request, and for a connection that it has handed over. */
    private static final int REQUEST_BYTES = 100 << 10;

    private static final int BARE_CONNECTION_BYTES = 16 << 10;

    /** Well under the 200 threads that Tomcat and Jetty have by default. */
    private static final int MOST_HANDSHAKES = 64;

    final ArrivingBodies arriving = new ArrivingBodies();
    final Backlog requests = new Backlog();
    final Semaphore handshakes = new Semaphore(MOST_HANDSHAKES, true);

    private final LastingConnections lasting;
    private volatile boolean isStopping;

    public Traffic(Settings settings, ContainerTraits container) {
        lasting = new LastingConnections(
                settings, container.handsOverConnections() ? BARE_CONNECTION_BYTES : REQUEST_BYTES);
    }

    public LastingConnections lasting() {
        return lasting;
    }

    /** The requests that have been accepted and are not over. */
    public long openRequests() {
        return requests.size();
    }

    /** Closes the lasting connections, and has new requests refused. */
    public void stop() {
        isStopping = true;
        lasting.close();
    }

    boolean isStopping() {
        return isStopping;
    }
}
