package dev.bt.servlet.internal.route;

import dev.bt.spi.Project;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the scripts of a webapp within the site and the folders that its operator has named. */
public final class Confinement implements Project.Guard {
    /** What a run has as local state to reach its own uploads. */
    public interface Uploads {
        boolean isUpload(Path file);
    }

    private static final Set<String> RUNNABLE = Set.of("bt", "jsp", "jspx", "class", "jar");

    private static final String NO_TEMPLATES = "scripts may not create or change a template in the site";

    private final Path site;
    private final List<Path> others;
    private final @Nullable Path webapp;
    private final boolean includesPrivateScripts;
    private final long release;

    /**
     * All folders are real paths.
     *
     * @param includesPrivateScripts whether the entry is a view under {@code WEB-INF}, and may include its fellows
     */
    Confinement(Path site, List<Path> others, @Nullable Path webapp, boolean includesPrivateScripts, long release) {
        this.site = site;
        this.others = others;
        this.webapp = webapp;
        this.includesPrivateScripts = includesPrivateScripts;
        this.release = release;
    }

    @Override
    public long release() {
        return release;
    }

    @Override
    public void check(Path path, Project.Access access, ScriptRun run) {
        Uploads uploads = run.resources().startedLocal(Uploads.class);
        if (access != Project.Access.INCLUDE && uploads != null && uploads.isUpload(path)) {
            return;
        }
        Path real = withLinksResolved(path, run);
        if (access == Project.Access.INCLUDE) {
            boolean isFellowView =
                    includesPrivateScripts && real.startsWith(site) && UrlPaths.isScript(real.toString());
            if (!isFellowView && !reaches(site, real)) {
                throw refusal(path, run, "include reads only the site, and nothing in WEB-INF or META-INF");
            }
        } else if (!reaches(site, real) && others.stream().noneMatch(folder -> reaches(folder, real))) {
            throw refusal(
                    path,
                    run,
                    "scripts reach only the site, BT_DATA_DIR and BT_FS_ROOTS, and nothing in WEB-INF or META-INF");
        } else if (access == Project.Access.WRITE && isServed(real) && (isRunnable(real) || isRunnable(path))) {
            throw refusal(path, run, "scripts may not create or change a file that the container would run");
        } else if (access == Project.Access.WRITE && isServed(real) && isTemplate(real)) {
            throw refusal(path, run, NO_TEMPLATES);
        }
    }

    @Override
    public void checkContent(Path path, Project.Content content, ScriptRun run) throws IOException {
        if (isServed(withLinksResolved(path, run))) {
            try (InputStream start = content.open()) {
                if (TemplateFiles.isTemplate(start)) {
                    throw refusal(path, run, NO_TEMPLATES);
                }
            }
        }
    }

    private static boolean isTemplate(Path file) {
        try {
            return Files.isRegularFile(file) && TemplateFiles.isTemplate(file);
        } catch (IOException unreadable) {
            // Then no script can include it either.
            return false;
        }
    }

    private boolean isServed(Path real) {
        return real.startsWith(site) || (webapp != null && real.startsWith(webapp));
    }

    private static boolean isRunnable(Path path) {
        String name = UrlPaths.plainName(String.valueOf(path.getFileName()));
        return name.equals("web.xml") || RUNNABLE.contains(UrlPaths.extension(name));
    }

    private static boolean reaches(Path folder, Path real) {
        if (!real.startsWith(folder)) {
            return false;
        }
        for (int i = folder.getNameCount(); i < real.getNameCount(); i++) {
            if (UrlPaths.isContainerFolder(real.getName(i).toString())) {
                return false;
            }
        }
        return true;
    }

    private Path withLinksResolved(Path path, ScriptRun run) {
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

    private static Fault refusal(Path path, ScriptRun run, String why) {
        return new Fault("the path '" + run.project().relative(path) + "' is refused: " + why);
    }
}
