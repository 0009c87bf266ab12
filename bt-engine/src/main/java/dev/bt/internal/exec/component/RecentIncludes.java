package dev.bt.internal.exec.component;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.bt.internal.exec.Run;
import dev.bt.spi.Project;
import java.nio.file.Path;

/** Finds the file that an {@code include} means, and remembers that the guard let it pass, for as long as that holds. */
public final class RecentIncludes {
    private static final int MOST_KNOWN = 4096;

    /** Each release of a site has a guard of its own, which makes its project differ. */
    private record Include(Project project, Path caller, String path) {}

    private static final class Found {
        final Path file;
        volatile long lookedNanos;

        Found(Path file, long lookedNanos) {
            this.file = file;
            this.lookedNanos = lookedNanos;
        }
    }

    private final Cache<Include, Found> recent = Caffeine.newBuilder()
            .maximumSize(MOST_KNOWN)
            // The common pool's threads would outlive the webapp.
            .executor(Runnable::run)
            .build();

    /** Only a request can use an earlier look, so other runs leave none. */
    public static Path locate(Run run, String path) {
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
        Include include = new Include(run.project(), run.caller().file(), path);
        Found known = recent.getIfPresent(include);
        if (known != null) {
            if (!run.files().freshness().accepts(known.lookedNanos)) {
                long now = run.files().freshness().beginLook();
                // The path's meaning cannot change, but a link on its way can.
                run.files().checked(known.file, Project.Access.INCLUDE);
                known.lookedNanos = now;
            }
            return known.file;
        }
        long now = run.files().freshness().beginLook();
        Path file = look(run, path);
        recent.put(include, new Found(file, now));
        return file;
    }
}
