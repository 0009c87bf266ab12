package dev.bt.cli.support;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The {@code DIR} argument of a command. */
public final class SiteFolder {
    private SiteFolder() {}

    /** Gives its real path. */
    public static Path require(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException(
                    Files.exists(folder) ? folder + " is a file, not a folder" : "there is no folder " + folder);
        }
        if (!Files.isReadable(folder)) {
            throw new IOException("cannot read the folder " + folder);
        }
        ExtensionPackages.warnIfIn(folder);
        return folder.toRealPath();
    }

    /** Visits the files that the site's authors write: none that is hidden by a dot, and none of npm's. */
    public static void walkSources(
            Path site, BiConsumer<Path, BasicFileAttributes> visitor, Consumer<IOException> unreadable)
            throws IOException {
        Files.walkFileTree(site, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.equals(site) || isSource(folder)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (isSource(file)) {
                    visitor.accept(file, attributes);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                if (isSource(file) && !(failure instanceof NoSuchFileException)) {
                    unreadable.accept(
                            new IOException("cannot read " + file + ": " + Failures.reason(failure), failure));
                }
                return FileVisitResult.CONTINUE;
            }
        });
    }

    private static boolean isSource(Path path) {
        String name = String.valueOf(path.getFileName());
        return !name.startsWith(".") && !name.equals("node_modules");
    }
}
