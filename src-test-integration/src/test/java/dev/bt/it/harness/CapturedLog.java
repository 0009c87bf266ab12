package dev.bt.it.harness;

import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Collects what BT and the embedded containers log, until it is closed. */
public final class CapturedLog implements AutoCloseable {
    @SuppressWarnings("JdkObsolete") // Many threads log at once.
    private final StringBuffer text = new StringBuffer();

    private final Handler handler = new Handler() {
        private final Formatter formatter = new SimpleFormatter();

        @Override
        public void publish(LogRecord record) {
            text.append(formatter.format(record));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    public CapturedLog() {
        Logger.getLogger("").addHandler(handler);
    }

    public String text() {
        return text.toString();
    }

    public void await(String fragment) {
        Await.until("the log has " + fragment, () -> text.indexOf(fragment) >= 0);
    }

    @Override
    public void close() {
        Logger.getLogger("").removeHandler(handler);
    }
}
