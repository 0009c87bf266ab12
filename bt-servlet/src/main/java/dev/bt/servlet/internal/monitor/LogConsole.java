package dev.bt.servlet.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.spi.ScriptRuntime;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** Where {@code echo} goes in a webapp: to the host's log. The lines of one message stay in one entry. */
public final class LogConsole extends OutputStream {
    /** Output that never ends a line is logged when this much is waiting. */
    private static final int MOST_HELD = 64 << 10;

    private ByteArrayOutputStream held = new ByteArrayOutputStream();

    private LogConsole() {}

    public static PrintStream open() {
        return new PrintStream(new LogConsole(), false, UTF_8) {
            /** The inherited method would write a long message in pieces. */
            @Override
            public void println(@Nullable String message) {
                byte[] line = (message + "\n").getBytes(UTF_8);
                write(line, 0, line.length);
            }
        };
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        held.write(bytes, offset, length);
        if (length > 0 && (bytes[offset + length - 1] == '\n' || held.size() >= MOST_HELD)) {
            flush();
        }
    }

    @Override
    public void flush() {
        String message = held.toString(UTF_8).stripTrailing();
        held = new ByteArrayOutputStream();
        if (!message.isEmpty()) {
            ScriptRuntime.log().log(Level.INFO, message);
        }
    }
}
