package dev.bt.lib.concurrent;

import dev.bt.runtime.Run;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The streams and subscriptions that end with a run. One that ends earlier leaves, from whichever thread ends it. */
final class OpenSources implements AutoCloseable {
    interface Source {
        void close();
    }

    private final Set<Source> open = ConcurrentHashMap.newKeySet();

    static OpenSources of(Run run) {
        return run.local(OpenSources.class, ignored -> new OpenSources());
    }

    void add(Source source) {
        open.add(source);
    }

    void remove(Source source) {
        open.remove(source);
    }

    @Override
    public void close() {
        open.forEach(Source::close);
    }
}
