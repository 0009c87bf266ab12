package dev.bt.cli.war;

import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.spi.Project;
import dev.bt.spi.application.DataFolder;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Chooses the files of a site that belong in its WAR. */
final class SiteContents {
    private static final Set<String> LOCAL_FOLDERS = Set.of(".git", ".hg", ".svn", DataFolder.NAME_IN_PROJECT);
    private static final Pattern ENVIRONMENT =
            Pattern.compile("\\.env(rc)?([^a-z].*)?|.*\\.env", Pattern.CASE_INSENSITIVE);

    private SiteContents() {}

    /** The files and folders to pack, by their names in the archive. */
    static SortedMap<String, Path> of(Path site, Path war) throws IOException {
        SortedMap<String, Path> contents = new TreeMap<>();
        Files.walkFileTree(site, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (LOCAL_FOLDERS.contains(String.valueOf(folder.getFileName()))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                if (!folder.equals(site)) {
                    contents.put(Project.text(site.relativize(folder)) + "/", folder);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String name = Project.text(site.relativize(file));
                if (!attributes.isRegularFile()) {
                    // Packed as a copy, a link would publish its target, which may be a script or lie outside the site.
                    warn(name, "is a link or a special file");
                } else if (UrlPaths.isScriptCopy(String.valueOf(file.getFileName()))) {
                    warn(name, "looks like a backup of a script");
                } else if (ENVIRONMENT
                        .matcher(String.valueOf(file.getFileName()))
                        .matches()) {
                    warn(name, "may hold secrets; give settings to the container instead");
                } else if (!file.equals(war) && !UrlPaths.isTest(name)) {
                    contents.put(name, file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return contents;
    }

    private static void warn(String name, String why) {
        System.err.println("bt: left out " + name + ", which " + why);
    }
}
