package dev.bt.internal.lib.core;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Project;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the file that an {@code include} means, and remembers that the guard let it pass, for as long as that holds. */
final class RecentIncludes {
    private static final int SLOTS = 512;

    private record Found(Project project, Path caller, String path, Path file, long lookedNanos) {
        @SuppressWarnings("ReferenceEquality") // Each release of a site has a project of its own.
        boolean isFor(Project site, Path asker, String text) {
            return project == site && path.equals(text) && Objects.equals(caller, asker);
        }
    }

    /** Threads race on these. An entry is immutable, and a lost one only costs another look. */
    private final @Nullable Found[] recent = new Found[SLOTS];

    /** Only a request can use an earlier look, so other runs leave none. */
    static Path locate(Run run, String path) {
        return run.inRequest()
                ? run.platform()
                        .service(RecentIncludes.class, platform -> new RecentIncludes())
                        .recall(run, path)
                : look(run, path);
    }

    private static Path look(Run run, String path) {
        return run.files().checked(run.files().resolve(path), Project.Access.INCLUDE);
    }

    private Path recall(Run run, String path) {
        Path caller = run.caller().file();
        int slot = (caller.hashCode() * 31 + path.hashCode()) & (SLOTS - 1);
        Found known = recent[slot];
        if (known != null
                && known.isFor(run.project(), caller, path)
                && run.files().freshness().accepts(known.lookedNanos)) {
            return known.file;
        }
        long now = run.files().freshness().beginLook();
        Path file = look(run, path);
        recent[slot] = new Found(run.project(), caller, path, file, now);
        return file;
    }
}
