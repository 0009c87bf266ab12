package dev.bt.internal.exec.ops;

import dev.bt.internal.exec.Run;
import org.jspecify.annotations.Nullable;

/** Reads one property of one kind of library value. A site remembers it, and so need not look the name up again. */
public abstract class PropertyReader {
    /** A value whose properties have readers. */
    public interface Source {
        /** Null if there is no such property. */
        @Nullable
        PropertyReader readerOf(String name);
    }

    /** Gives a pair, or null for a receiver of another kind. */
    public abstract @Nullable Object read(Object receiver, Run run);
}
