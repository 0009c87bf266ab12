package dev.bt.servlet.internal.socket;

import dev.bt.spi.host.ScriptValues;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code socket.data}. The runtime that has handled the socket's latest event owns it and may change it.
 * Any other gets a copy of how that event left it.
 */
final class SocketData {
    private static final String NAME = "the socket's data";

    private Object settled;
    private @Nullable Object live;
    private @Nullable Thread owner;

    SocketData(Object value) {
        settled = ScriptValues.copyForOtherRuntime(value, NAME);
    }

    synchronized void beginEvent() {
        if (!Thread.currentThread().equals(owner)) {
            owner = Thread.currentThread();
            live = null;
        }
    }

    synchronized void finishEvent() {
        if (live != null) {
            settled = ScriptValues.copyForOtherRuntime(live, NAME);
        }
    }

    synchronized Object read() {
        if (!Thread.currentThread().equals(owner)) {
            return ScriptValues.copyForOtherRuntime(settled, NAME);
        }
        if (live == null) {
            live = ScriptValues.copyForOtherRuntime(settled, NAME);
        }
        return live;
    }
}
