package dev.bt.runtime;

import org.jspecify.annotations.Nullable;

/** Ends a run successfully from any depth. */
public final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Object value;

    /** @param value what to print last, or null for nothing */
    public Exit(@Nullable Object value) {
        super(null, null, false, false);
        this.value = value;
    }

    Outcome finish(Output output) {
        if (value == null) {
            return new Outcome.Exited(Nil.EMPTY);
        }
        output.print(value);
        return new Outcome.Exited(value);
    }
}
