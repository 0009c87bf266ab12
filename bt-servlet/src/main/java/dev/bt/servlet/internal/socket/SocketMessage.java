package dev.bt.servlet.internal.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.host.ScriptValues;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A message on its way out, which any number of sockets may share. */
final class SocketMessage {
    /** About what a waiting message takes besides its content. */
    static final int OVERHEAD_BYTES = 64;

    /** A String or a byte array. */
    final Object content;

    final long weight;
    private final AtomicInteger holders = new AtomicInteger();

    SocketMessage(Object value) {
        byte[] bytes = ScriptValues.bytesIn(value);
        if (bytes != null) {
            content = bytes;
            weight = (long) OVERHEAD_BYTES + bytes.length;
        } else {
            String text = ScriptValues.isString(value) ? value.toString() : ScriptValues.json(value);
            // Half a surrogate pair would make the container drop every socket that is sent it.
            content = new String(text.getBytes(UTF_8), UTF_8);
            weight = OVERHEAD_BYTES + 2L * text.length();
        }
    }

    void hold(AtomicLong total) {
        if (holders.getAndIncrement() == 0) {
            total.addAndGet(weight);
        }
    }

    void release(AtomicLong total) {
        if (holders.decrementAndGet() == 0) {
            total.addAndGet(-weight);
        }
    }
}
