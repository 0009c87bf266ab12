package dev.bt.internal.lib.net;

import dev.bt.internal.exec.Platform;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Deadline;
import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/** The engine's one thread that watches listeners and the connections that they have accepted. */
final class SocketLoop implements AutoCloseable {
    /** What a watched channel does on that thread. Neither method may block. */
    interface Watcher {
        void onReady(SelectionKey key);

        /** Called regularly if {@code BT_NET_IDLE_TTL_MS} is set. */
        default void onTick(SelectionKey key) {}
    }

    private final Selector selector;
    private final long tickMillis;
    private final Semaphore rounds = new Semaphore(0);

    private SocketLoop(Platform platform) {
        tickMillis = Math.min(100, platform.settings().number(NetSettings.NET_IDLE_TTL_MS));
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw Thrown.outside("net", "cannot watch sockets: " + e.getMessage(), null);
        }
        platform.newThread("bt-sockets", this::run).start();
    }

    static SocketLoop of(Platform platform) {
        return platform.service(SocketLoop.class, SocketLoop::new);
    }

    void watch(SelectableChannel channel, int operation, Watcher watcher) throws ClosedChannelException {
        channel.register(selector, operation, watcher);
        selector.wakeup();
    }

    /** The system frees a watched channel only in the round after it was closed. */
    void noticeClosing() {
        selector.wakeup();
    }

    /** As {@link #noticeClosing}, and waits for that round, so that the port can be bound again at once. */
    synchronized void awaitClosing() {
        try {
            // The first round may have begun before the channel was closed.
            for (int round = 0; round < 2 && selector.isOpen(); round++) {
                rounds.drainPermits();
                selector.wakeup();
                if (!rounds.tryAcquire(1, TimeUnit.SECONDS)) {
                    return;
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        Deadline nextTick = Deadline.after(tickMillis);
        try {
            while (selector.isOpen()) {
                selector.select(key -> visit(key, Watcher::onReady), tickMillis);
                if (tickMillis > 0 && nextTick.remainingMillis() == 0) {
                    nextTick = Deadline.after(tickMillis);
                    selector.keys().forEach(key -> visit(key, Watcher::onTick));
                }
                if (rounds.availablePermits() == 0) {
                    rounds.release();
                }
            }
        } catch (IOException | ClosedSelectorException e) {
            ScriptRuntime.log().log(selector.isOpen() ? Level.ERROR : Level.DEBUG, "Sockets are no longer watched", e);
        }
    }

    private static void visit(SelectionKey key, BiConsumer<Watcher, SelectionKey> action) {
        try {
            if (key.isValid()) {
                action.accept((Watcher) key.attachment(), key);
            }
        } catch (CancelledKeyException closedMeanwhile) {
            ScriptRuntime.log().log(Level.DEBUG, "A socket was closed while it was being read", closedMeanwhile);
        }
    }

    @Override
    public void close() throws IOException {
        selector.close();
    }
}
