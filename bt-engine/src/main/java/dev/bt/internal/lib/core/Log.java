package dev.bt.internal.lib.core;

import dev.bt.annot.Builtin;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.spi.text.SafeLogger;
import dev.bt.spi.value.LibraryValue;
import java.lang.System.Logger.Level;
import java.util.List;

/** Lets scripts write to the host's log. */
public final class Log extends LibraryValue {
    @Builtin(
            name = "log",
            added = true,
            doc = "The host's log, under the logger name `dev.bt.script`. Each entry is one line that starts with"
                    + " the script and line that wrote it.")
    public static final Log LOG = new Log();

    private final System.Logger logger = new SafeLogger(System.getLogger("dev.bt.script"));

    private Log() {}

    @Builtin(name = "debug", doc = "Logs the values as detail, which most hosts leave out until it is turned on.")
    public void debug(Object... values) {
        write(Level.DEBUG, values);
    }

    @Builtin(name = "info", doc = "Logs the values as information.")
    public void info(Object... values) {
        write(Level.INFO, values);
    }

    @Builtin(name = "warn", doc = "Logs the values as a warning.")
    public void warn(Object... values) {
        write(Level.WARNING, values);
    }

    @Builtin(name = "error", doc = "Logs the values as an error. The script goes on.")
    public void error(Object... values) {
        write(Level.ERROR, values);
    }

    private void write(Level level, Object[] values) {
        if (logger.isLoggable(level)) {
            List<CodeMap.Frame> frames = CodeMap.frames(new Throwable().getStackTrace());
            String place = frames.isEmpty()
                    ? ""
                    : frames.get(0).source().name() + ":" + frames.get(0).line() + ": ";
            logger.log(level, oneLine(place + Control.line(values)));
        }
    }

    /** A visitor's text must not forge an entry or steer a terminal. */
    private static String oneLine(String text) {
        StringBuilder line = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\r') {
                line.append(c == '\n' ? "\\n" : "\\r");
            } else if (Character.isISOControl(c) && c != '\t') {
                line.append(c < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(c));
            } else {
                line.append(c);
            }
        }
        return line.toString();
    }

    @Override
    public String typeName() {
        return "Log";
    }

    @Override
    public String text() {
        return "log";
    }
}
