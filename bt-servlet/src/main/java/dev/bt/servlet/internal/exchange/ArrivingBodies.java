package dev.bt.servlet.internal.exchange;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The requests whose bodies are still arriving. The container holds buffers for each, so past a limit the one that has
 * been silent for longest is refused. Stalled uploads then cannot keep out those that make progress.
 */
final class ArrivingBodies {
    private static final int HEAP_SHARE = 4;
    private static final int BYTES_EACH = 170 << 10;
    private static final long LIMIT = Runtime.getRuntime().maxMemory() / HEAP_SHARE / BYTES_EACH;

    private final Set<BodyReader> longestSilentFirst = new LinkedHashSet<>();

    /** Gives the reader that has to make room for this one, if any. */
    synchronized @Nullable BodyReader add(BodyReader reader) {
        longestSilentFirst.add(reader);
        if (longestSilentFirst.size() <= LIMIT) {
            return null;
        }
        BodyReader stalled = longestSilentFirst.iterator().next();
        remove(stalled);
        return stalled;
    }

    synchronized void heardFrom(BodyReader reader) {
        if (longestSilentFirst.remove(reader)) {
            longestSilentFirst.add(reader);
        }
    }

    synchronized void remove(BodyReader reader) {
        longestSilentFirst.remove(reader);
    }
}
