package dev.bt.cli.server;

import dev.bt.servlet.internal.Webapp;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Holds back Tomcat's log while it starts. Tomcat reports a webapp's failure there only, as several stack traces, and
 * the user needs its one sentence.
 */
final class StartupLog extends Handler implements AutoCloseable {
    /** The log manager holds loggers weakly, and would forget the level with them. */
    private static final Logger TOMCAT = Logger.getLogger("org.apache");

    private static final Logger DEPLOY = Logger.getLogger(Webapp.DEPLOY_LOG);

    private final List<LogRecord> records = new ArrayList<>();

    StartupLog() {
        // The command reports the failure itself.
        DEPLOY.setLevel(Level.OFF);
        TOMCAT.setLevel(Level.WARNING);
        TOMCAT.setUseParentHandlers(false);
        TOMCAT.addHandler(this);
    }

    /** What was thrown first. */
    synchronized @Nullable Throwable failure() {
        return records.stream()
                .filter(record -> record.getThrown() != null)
                .map(LogRecord::getThrown)
                .findFirst()
                .orElse(null);
    }

    /** Lets the warnings of a start that succeeded through. */
    synchronized void release() {
        records.forEach(Logger.getLogger("")::log);
    }

    @Override
    public synchronized void publish(LogRecord record) {
        records.add(record);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        TOMCAT.removeHandler(this);
        TOMCAT.setUseParentHandlers(true);
    }
}
