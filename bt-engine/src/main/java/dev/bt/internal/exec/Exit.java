package dev.bt.internal.exec;

import dev.bt.internal.render.Output;
import dev.bt.spi.Outcome;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** Ends a run successfully from any depth. */
public final class Exit extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Object value;
    private boolean printed;

    /** @param value what to print last, or null for nothing */
    public Exit(@Nullable Object value) {
        super(null, null, false, false);
        this.value = value;
    }

    /** Prints the value, once however often it is asked. */
    public void printTo(Output output) {
        if (value != null && !printed) {
            printed = true;
            output.print(value);
        }
    }

    Outcome finish(Output output) {
        printTo(output);
        return new Outcome.Exited(value == null ? Nil.EMPTY : value);
    }
}
