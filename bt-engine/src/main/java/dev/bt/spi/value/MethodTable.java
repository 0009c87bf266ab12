package dev.bt.spi.value;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The methods of a {@link LibraryValue} that are found at run time. A call site remembers what it found for the last
 * table that it saw, so a table must never change, and values with the same methods should share one.
 */
public interface MethodTable {
    /** The method of that name, or null. */
    @Nullable
    Method find(String name);

    /** The names to suggest for a misspelt one. */
    default Collection<String> names() {
        return List.of();
    }

    /** One method. If it is also one of the engine's own functions, it is called as such and nothing is boxed. */
    interface Method {
        /** Takes and gives script values; null is {@code empty}. */
        @Nullable
        Object call(LibraryValue receiver, Object[] arguments);
    }
}
