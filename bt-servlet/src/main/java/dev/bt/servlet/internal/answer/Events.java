package dev.bt.servlet.internal.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.ScriptStream;
import org.jspecify.annotations.Nullable;

/** A script's Stream as server-sent events. No method blocks. */
public record Events(ScriptStream stream) implements AutoCloseable {
    /** Has {@code wake} called, on any thread, when there is news after {@link #poll} has given null. */
    public void onNews(Runnable wake) {
        stream.onReady(wake);
    }

    /** The next event as it goes on the wire, or null if there is none just now. */
    public byte @Nullable [] poll() {
        Object value = stream.poll();
        if (value == null) {
            return null;
        }
        String text = ScriptValues.isString(value) ? value.toString() : ScriptValues.json(value);
        String lines = text.replace("\r\n", "\n").replace('\r', '\n').replace("\n", "\ndata: ");
        return ("data: " + lines + "\n\n").getBytes(UTF_8);
    }

    public boolean isOver() {
        return stream.isExhausted();
    }

    @Override
    public void close() {
        stream.close();
    }
}
