package dev.bt.internal.lib.concurrent.stream;

import dev.bt.internal.exec.Run;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The streams and subscriptions that end with a run. One that ends earlier leaves, from whichever thread ends it. */
public final class OpenSources implements AutoCloseable {
    public interface MessageSource {
        void close();
    }

    private final Set<MessageSource> open = ConcurrentHashMap.newKeySet();

    public static OpenSources of(Run run) {
        return run.resources().local(OpenSources.class, ignored -> new OpenSources());
    }

    public void add(MessageSource source) {
        open.add(source);
    }

    public void remove(MessageSource source) {
        open.remove(source);
    }

    @Override
    public void close() {
        open.forEach(MessageSource::close);
    }
}
