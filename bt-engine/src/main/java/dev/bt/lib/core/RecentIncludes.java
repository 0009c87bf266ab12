package dev.bt.lib.core;

import dev.bt.runtime.Project;
import dev.bt.runtime.Run;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds the file that an {@code include} means, and remembers that the guard let it pass, for as long as that holds. */
final class RecentIncludes {
    private static final int SLOTS = 512;

    private record Found(Project project, Path caller, String path, Path file, long lookedNanos) {}

    /** Threads race on these. An entry is immutable, and a lost one only costs another look. */
    private final @Nullable Found[] recent = new Found[SLOTS];

    @SuppressWarnings("ReferenceEquality") // Each release of a site has a project of its own.
    Path locate(Run run, String path) {
        Path caller = run.caller().file();
        int slot = (caller.hashCode() * 31 + path.hashCode()) & (SLOTS - 1);
        Found known = recent[slot];
        boolean isKnown = known != null
                && known.project == run.project()
                && known.path.equals(path)
                && known.caller.equals(caller);
        if (known != null && isKnown && run.freshness().accepts(known.lookedNanos)) {
            return known.file;
        }
        long now = run.freshness().beginLook();
        Path file = run.checked(known != null && isKnown ? known.file : run.resolve(path), Project.Access.INCLUDE);
        recent[slot] = new Found(run.project(), caller, path, file, now);
        return file;
    }
}
