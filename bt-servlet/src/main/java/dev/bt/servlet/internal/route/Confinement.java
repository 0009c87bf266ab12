package dev.bt.servlet.internal.route;

import dev.bt.spi.Project;
import dev.bt.spi.ScriptRun;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Keeps the scripts of a webapp within the site and the folders that its operator has named. */
public final class Confinement extends PublicationGuard {
    /** What a run has as local state to reach its own uploads. */
    public interface Uploads {
        boolean isUpload(Path file);
    }

    private static final Set<String> RUNNABLE = Set.of("bt", "jsp", "jspx", "class", "jar");

    private static final String NO_TEMPLATES = "scripts may not create or change a template in the site";

    private final List<Path> others;
    private final boolean includesPrivateScripts;
    private final long release;

    /**
     * All folders are real paths.
     *
     * @param includesPrivateScripts whether the entry is a view under {@code WEB-INF}, and may include its fellows
     */
    Confinement(Path site, List<Path> others, PublicFolders folders, boolean includesPrivateScripts, long release) {
        super(site, folders);
        this.others = others;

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
}
