package dev.bt.engine;

import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * A script that did not compile or did not finish. The message is meant for the script's author: it holds the place,
 * the reason, the source line and the calls under way. Do not show it to a site's visitors. If the script
 * did not catch an exception of the host's code, that is the cause.
 */
public final class ScriptException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The message without its place. */
    private final String reason;

    /** The file's name, or null. */
    private final @Nullable String file;

    /** The line, or 0. */
    private final int line;

    /** Whether the time ran out. */
    private final boolean timeout;

    ScriptException(Outcome.Failed failed, boolean expired) {
        this(Diagnostics.of(failed.cause()), failed.cause(), expired && failed.cause() instanceof Cancelled);
    }

    private ScriptException(Diagnostic diagnostic, Throwable cause, boolean timeout) {
        super(diagnostic.text(), cause instanceof Thrown ? cause.getCause() : diagnostic.internal() ? cause : null);
        boolean placed = !diagnostic.frames().isEmpty();
        this.reason = diagnostic.message();
        this.file = placed ? diagnostic.frames().get(0).file() : null;
        this.line = placed ? diagnostic.frames().get(0).line() : 0;
        this.timeout = timeout;
    }

    /** What went wrong, without the place. */
    public String reason() {
        return reason;
    }

    /** The failing file, relative to the project root, or null if the failure has no place. */
    public @Nullable String file() {
        return file;
    }

    /** The failing line, counted from 1, or 0 if the failure has no place. */
    public int line() {
        return line;
    }

    /** Whether the run was stopped because its time ran out. */
    public boolean isTimeout() {
        return timeout;
    }
}
