package dev.bt.servlet.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.runtime.Platform;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.System.Logger.Level;

/** Where {@code echo} goes in a webapp: to the host's log, a line at a time. */
public final class LogConsole extends OutputStream {
    private static final int LONGEST_LINE = 64 << 10;

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    private LogConsole() {}

    public static PrintStream open() {
        return new PrintStream(new LogConsole(), false, UTF_8);
    }

    @Override
    public void write(int b) {
        boolean startsCharacter = (b & 0xc0) != 0x80;
        if (b == '\n' || (line.size() >= LONGEST_LINE && startsCharacter)) {
            flush();
        }
        if (b != '\n' && b != '\r') {
            line.write(b);
        }
    }

    @Override
    public void flush() {
        if (line.size() > 0) {
            Platform.log().log(Level.INFO, line.toString(UTF_8));
            line.reset();
        }
    }
}
