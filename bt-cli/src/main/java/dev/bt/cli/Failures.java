package dev.bt.cli;

import dev.bt.spi.BadSetting;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.text.LogText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;

/** Turns any failure into one message on standard error. */
final class Failures {
    static final int STATUS = 1;

    private Failures() {}

    /** Prints the message and gives the exit status. */
    static int report(Throwable failure) {
        System.err.println(describe(failure));
        return STATUS;
    }

    static String describe(Throwable failure) {
        if (failure instanceof UncheckedIOException && failure.getCause() != null) {
            return describe(failure.getCause());
        }
        if (failure instanceof BadSetting
                || failure instanceof InvalidPathException
                || failure instanceof IOException) {
            return LogText.of("bt: " + failure.getMessage());
        }
        Diagnostic diagnostic = Embedding.diagnose(failure);
        return diagnostic.frames().isEmpty() ? "bt: " + diagnostic.text() : diagnostic.text();
    }
}
