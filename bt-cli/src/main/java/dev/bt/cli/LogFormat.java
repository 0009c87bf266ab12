package dev.bt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.logging.LogManager;

/** One line of UTF-8 for each log record. The log manager makes an instance when something is first logged. */
public final class LogFormat {
    private static final String CONFIGURATION = """
            handlers = java.util.logging.ConsoleHandler
            java.util.logging.ConsoleHandler.encoding = UTF-8
            java.util.logging.SimpleFormatter.format = %1$tF %1$tT %4$s %5$s%6$s%n
            """;

    /** The JDK resets its log as soon as the JVM begins to exit, while a server still has work to finish and report. */
    public static final class Lasting extends LogManager {
        @Override
        public void reset() {}
    }

    public LogFormat() throws IOException {
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(CONFIGURATION.getBytes(UTF_8)));
    }

    /** Applies this format, unless the user has configured logging. */
    static void install() {
        if (System.getProperty("java.util.logging.config.file") == null) {
            System.getProperties().putIfAbsent("java.util.logging.config.class", "dev.bt.cli.LogFormat");
            System.getProperties().putIfAbsent("java.util.logging.manager", "dev.bt.cli.LogFormat$Lasting");
        }
    }
}
