package dev.bt.internal.lib.concurrent.work;

import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Unit;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Diagnostic;
import dev.bt.spi.ScriptRuntime;
import dev.bt.spi.value.ScriptFrame;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Why a piece of background work did not give a value. Any runtime may read it. */
public final class WorkFailure {
    private final Throwable cause;
    private final Diagnostic diagnostic;
    private final @Nullable Object thrown;
    private final AtomicBoolean known = new AtomicBoolean();
    private volatile @Nullable Runnable whenKnown;
    private volatile @Nullable String fallbackFile;

    private WorkFailure(Throwable cause, @Nullable Object thrown) {
        this.cause = cause;
        this.diagnostic = Diagnostics.of(cause);
        this.thrown = thrown;
    }

    public static WorkFailure of(Throwable cause) {
        return new WorkFailure(cause, null);
    }

    /** @param copy the thrown value, as a copy that no run holds */
    static WorkFailure ofThrow(Thrown cause, Object copy) {
        return new WorkFailure(cause, copy);
    }

    /** The thrown value, which the reader must copy, or null if this is a fault. */
    public @Nullable Object thrown() {
        return thrown;
    }

    public boolean isCancellation() {
        return cause instanceof Cancelled;
    }

    /** Names the file to blame if no script call was under way, as when a result cannot be copied. */
    public void happenedIn(String file) {
        fallbackFile = file;
    }

    /** One line for the code that called the running built-in. */
    public String message(Run reader) {
        return message(reader.caller().unit);
    }

    /** One line: {@code boom (line 1)} if that is a line of the reader's own file, and else {@code boom (w.bt:1)}. */
    public String message(@Nullable Unit reader) {
        String what = thrown != null ? Values.display(thrown) : diagnostic.message();
        List<? extends ScriptFrame> frames = diagnostic.frames();
        if (frames.isEmpty()) {
            return fallbackFile == null ? what : what + " (" + fallbackFile + ")";
        }
        ScriptFrame top = frames.get(0);
        String file = top.file();
        boolean isOwn = reader != null && reader.source().name().equals(file);
        return what + " (" + (isOwn ? "line " : file + ":") + top.line() + ")";
    }

    /** What to throw in the reader's runtime, with the calls that failed on top of the reader's own. */
    public Thrown passOn(Object value) {
        return new Thrown(value).beneath(cause);
    }

    /** The place, message, source line and call stack. */
    public String diagnostic() {
        return diagnostic.text();
    }

    void whenKnown(Runnable action) {
        whenKnown = action;
    }

    /** Records that a script or the log has seen it, and tells whether that is the first time. */
    public boolean markKnown() {
        if (known.getAndSet(true)) {
            return false;
        }
        Runnable action = whenKnown;
        if (action != null) {
            action.run();
        }
        return true;
    }

    boolean isKnown() {
        return known.get();
    }

    /** Logs it, unless it is known already. */
    public void log(String work) {
        if (markKnown()) {
            ScriptRuntime.log().log(
                    Level.ERROR, work + " failed: " + diagnostic(), diagnostic.internal() ? cause : null);
        }
    }
}
