package dev.bt.servlet.internal.route;

import dev.bt.spi.Project;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Keeps uploads and databases from becoming public parts of a site. By itself it lets scripts reach every path. */
class PublicationGuard implements Project.Guard {
    /** A real path. */
    final Path site;

    private final PublicFolders folders;

    PublicationGuard(Path site, PublicFolders folders) {
        this.site = site;
        this.folders = folders;
    }

    @Override
    public void check(Path path, Project.Access access, ScriptRun run) {}

    /** Nothing marks an upload that an earlier request kept, so only the site's own pages and scripts are trusted. */
    @Override
    public final void checkTransfer(Path source, Path target, ScriptRun run) {
        if ((isActiveInSite(target, run) || isActiveInSite(withLinksResolved(target, run), run))
                && !isActiveInSite(withLinksResolved(source, run), run)) {
            throw refusal(
                    target,
                    run,
                    "a browser would run an upload of that type as a part of the site, and '"
                            + run.project().relative(source) + "' may be one. Keep an upload in BT.data_dir(),"
                            + " and send it with send_file(); publish content that you trust with write()");
        }
    }

    private boolean isActiveInSite(Path file, ScriptRun run) {
        return isServed(file) && folders.isActive(file) && !folders.withhold(file, run.project());
    }

    @Override
    public final void checkDatabase(Path file, ScriptRun run) {
        if (folders.publish(file) || folders.publish(withLinksResolved(file, run))) {
            throw refusal(
                    file,
                    run,
                    "visitors could download a database from there. Keep it in a BT_DATA_DIR outside the webapp");
        }
    }

    final boolean isServed(Path real) {
        return real.startsWith(site) || folders.hold(real);
    }

    final Path withLinksResolved(Path path, ScriptRun run) {
        if (path.startsWith(site) && !hasLinkBelowSite(path)) {
            return path;
        }
        Path existing = path;
        while (existing.getParent() != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
            existing = existing.getParent();
        }
        try {
            return existing.toRealPath().resolve(existing.relativize(path));
        } catch (IOException e) {
            throw refusal(path, run, "it leads through a link whose target cannot be found");
        }
    }

    /** The site's own path is real, so this is much less work than resolving the whole path. */
    private boolean hasLinkBelowSite(Path path) {
        for (Path step = path; step != null && step.getNameCount() > site.getNameCount(); step = step.getParent()) {
            if (Files.isSymbolicLink(step)) {
                return true;
            }
        }
        return false;
    }

    static Fault refusal(Path path, ScriptRun run, String why) {
        return new Fault("the path '" + run.project().relative(path) + "' is refused: " + why);
    }
}
