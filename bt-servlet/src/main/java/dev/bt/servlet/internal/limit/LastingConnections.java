package dev.bt.servlet.internal.limit;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The connections that outlive their scripts, such as event streams. It bounds them, and closes them at a shutdown. */
public final class LastingConnections {
    /** One of them. */
    public interface Connection {
        /** Ends it without waiting for the client. Any thread may call this, also when it has ended. */
        void hangUp();
    }

    /** Together they may take a third of the heap. */
    private static final int HEAP_SHARE = 3;

    private final long limit;
    private final Set<Connection> open = new HashSet<>();
    private boolean isClosed;

    /** @param bytesEach about how much of the heap the container takes for one */
    public LastingConnections(Settings settings, int bytesEach) {
        int chosen = settings.number(WebSettings.WEB_CONNECTION_LIMIT);
        this.limit = chosen > 0 ? chosen : Runtime.getRuntime().maxMemory() / HEAP_SHARE / bytesEach;
    }

    /** Counts a connection until it is removed, or throws a {@link Refusal}. */
    public synchronized void add(Connection connection) {
        if (isClosed) {
            throw Refusal.stopping();
        }
        if (open.size() >= limit) {
            throw new Refusal(
                    503,
                    "The site has reached its limit of " + limit + " lasting connections ("
                            + WebSettings.WEB_CONNECTION_LIMIT.key() + ")");
        }
        open.add(connection);
    }

    /** Passes a place on. It throws a {@link Refusal} only at a shutdown. */
    public synchronized void replace(Connection old, Connection next) {
        remove(old);
        add(next);
    }

    public synchronized void remove(Connection connection) {
        open.remove(connection);
    }

    /** Ends them all, and refuses new ones. */
    public void close() {
        List<Connection> ending;
        synchronized (this) {
            isClosed = true;
            ending = List.copyOf(open);
        }
        ending.forEach(Connection::hangUp);
    }
}
