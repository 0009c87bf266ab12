package dev.bt.lib.core;

import dev.bt.runtime.Run;
import dev.bt.runtime.Unit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a request has just included, so that a partial in a loop asks the file system once. An entry lapses when the
 * script touches or waits for the outside world, and otherwise within moments, so no script can tell.
 */
final class RecentIncludes {
    private static final long LIFE_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A file that passed the guard, and its code. */
    record Found(Path caller, Path file, Unit unit) {}

    private final Run run;
    private final Map<String, Found> byPathText = new HashMap<>();
    private long sinceNanos = System.nanoTime();
    private long outsideCalls;

    RecentIncludes(Run run) {
        this.run = run;
        this.outsideCalls = run.outsideCalls();
    }

    @Nullable
    Found recall(String path) {
        long now = System.nanoTime();
        if (outsideCalls != run.outsideCalls() || now - sinceNanos > LIFE_NANOS) {
            byPathText.clear();
            outsideCalls = run.outsideCalls();
            sinceNanos = now;
        }
        Found found = byPathText.get(path);
        return found != null && found.caller.equals(run.caller().file()) ? found : null;
    }

    Found remember(String path, Path file, Unit unit) {
        Found found = new Found(run.caller().file(), file, unit);
        byPathText.put(path, found);
        return found;
    }
}
