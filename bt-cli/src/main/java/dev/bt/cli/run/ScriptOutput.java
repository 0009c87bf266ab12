package dev.bt.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.cli.support.Failures;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * A script's standard output. It is buffered, so that printing in a loop is fast, and flushed by a thread of its own,
 * so that nothing printed waits while the script computes or blocks.
 */
final class ScriptOutput extends Thread {
    private static final int BUFFER_BYTES = 32 << 10;
    private static final long FLUSH_MILLIS = 25;

    private volatile @Nullable IOException failure;
    private final PrintStream stream =
            new PrintStream(new BufferedOutputStream(new Sink(), BUFFER_BYTES), false, UTF_8);

    /** Keeps the reason of a failed write, which a {@link PrintStream} would drop. */
    private final class Sink extends FileOutputStream {
        Sink() {
            super(FileDescriptor.out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                super.write(bytes, offset, length);
            } catch (IOException e) {
                failure = e;
            }
        }
    }

    ScriptOutput() {
        super("bt-output");
        setDaemon(true);
    }

    PrintStream stream() {
        return stream;
    }

    /** Flushes, and ends the process if the output cannot be written, as when its reader has gone. */
    synchronized void flushOrExit() {
        stream.flush();
        IOException cause = failure;
        if (cause != null) {
            if (!"Broken pipe".equals(cause.getMessage())) {
                System.err.println("bt: cannot write the output: " + cause.getMessage());
            }
            System.exit(Failures.STATUS);
        }
    }

    @Override
    public void run() {
        try {
            while (true) {
                Thread.sleep(FLUSH_MILLIS);
                flushOrExit();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
