package dev.bt.cli.support;

import dev.bt.spi.BadSetting;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.host.Embedding;
import dev.bt.spi.text.LogText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.util.Objects;

/** Turns any failure into one message on standard error. */
public final class Failures {
    public static final int STATUS = 1;

    private Failures() {}

    /** Prints the message and gives the exit status. */
    public static int report(Throwable failure) {
        System.err.println(describe(failure));
        return STATUS;
    }

    /** Why an operation on a file failed. The exception's own message is often the path alone. */
    public static String reason(Exception failure) {
        if (failure instanceof FileSystemException file) {
            return Objects.requireNonNullElse(
                    file.getReason(),
                    file instanceof AccessDeniedException ? "no permission" : "cannot be read or made");
        }
        return String.valueOf(failure.getMessage());
    }

    public static String describe(Throwable failure) {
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
