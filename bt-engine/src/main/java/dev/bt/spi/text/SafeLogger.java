package dev.bt.spi.text;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.text.MessageFormat;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.ResourceBundle;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes each message through {@link LogText} on its way to the host's log. */
public record SafeLogger(System.Logger host) implements System.Logger {
    @Override
    public String getName() {
        return host.getName();
    }

    @Override
    public boolean isLoggable(Level level) {
        return host.isLoggable(level);
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
        if (!isLoggable(level)) {
            return;
        }
        if (cause == null || isHarmless(cause)) {
            host.log(level, LogText.of(message), cause);
        } else {
            StringWriter trace = new StringWriter();
            cause.printStackTrace(new PrintWriter(trace));
            host.log(level, LogText.of(message + "\n" + trace.toString().stripTrailing()));
        }
    }

    @Override
    public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
        String message = values == null || values.length == 0 ? format : MessageFormat.format(format, values);
        log(level, bundle, message, (Throwable) null);
    }

    /** The host prints the messages of an exception and its causes as they are. */
    private static boolean isHarmless(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            String text = cause.toString();
            if (!LogText.of(text).equals(text)) {
                return false;
            }
        }
        return true;
    }
}
