package dev.bt.internal.exec;

import dev.bt.spi.value.Fault;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The files that a lasting run included as it started, so that others can tell when its code is out of date. */
public final class IncludedFiles {
    private static final class Recording {
        private @Nullable IncludedFiles into;
    }

    private final Map<Path, Unit> units = new ConcurrentHashMap<>();

    /** Notes what the run includes while {@code start} runs. */
    public void record(Run run, Runnable start) {
        Recording recording = run.resources().local(Recording.class, ignored -> new Recording());
        recording.into = this;
        try {
            start.run();
        } finally {
            recording.into = null;
        }
    }

    public static void note(Run run, Path file, Unit unit) {
        Recording recording = run.resources().startedLocal(Recording.class);
        if (recording != null && recording.into != null) {
            recording.into.units.put(file, unit);
        }
    }

    /** Whether each file still has the text that was included. */
    public boolean areUnchanged(Run asker) {
        try {
            for (Map.Entry<Path, Unit> known : units.entrySet()) {
                if (!known.getValue().hasSourceOf(asker.platform().loader().file(known.getKey(), asker))) {
                    return false;
                }
            }
            return true;
        } catch (Fault goneOrBroken) {
            asker.checkDeadline();
            return false;
        }
    }
}
