package dev.bt.internal.lib.fs;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Project.Access;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Copies, moves and deletes files and folders. Every entry is checked before the first one is changed. */
final class Trees {
    private Trees() {}

    static void delete(Path root, Run run) throws IOException {
        List<Path> entries = entries(root, Access.WRITE, run);
        for (int i = entries.size() - 1; i >= 0; i--) {
            run.checkDeadline();
            Files.delete(entries.get(i));
        }
    }

    static void copy(Path source, Path target, Run run) throws IOException {
        List<Path> entries = entries(source, Access.READ, run, FileVisitOption.FOLLOW_LINKS);
        checkTargets(entries, source, target, run);
        createParent(target);
        for (Path entry : entries) {
            run.checkDeadline();
            Path copy = target.resolve(source.relativize(entry));
            if (Files.isDirectory(entry)) {
                createFolder(copy);
            } else {
                Replacing.withCopy(entry, Links.writable(copy));
            }
        }
    }

    static void move(Path source, Path target, boolean createsParent, Run run) throws IOException {
        List<Path> entries = entries(source, Access.WRITE, run);
        if (source.equals(target)) {
            return;
        }
        checkTargets(entries, source, target, run);
        if (createsParent) {
            createParent(target);
        }
        try {
            Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException otherFileSystem) {
            for (Path entry : entries) {
                run.checkDeadline();
                recreate(entry, target.resolve(source.relativize(entry)));
            }
            delete(source, run);
        }
    }

    private static void recreate(Path entry, Path copy) throws IOException {
        if (Files.isSymbolicLink(entry) || Files.isDirectory(entry)) {
            // This copies a link as a link and a folder without its entries, and replaces no folder that has any.
            Files.copy(entry, copy, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.REPLACE_EXISTING);
        } else {
            Replacing.withCopy(entry, copy);
        }
    }

    static void createFolder(Path folder) throws IOException {
        // Files.createDirectories refuses a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    private static void createParent(Path path) throws IOException {
        Path parent = path.getParent();
        if (parent != null) {
            createFolder(parent);
        }
    }

    /** The root and all below it, each folder before its entries. */
    private static List<Path> entries(Path root, Access access, Run run, FileVisitOption... options)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(run.files().checked(root, access), options)) {
            walk.forEach(entry -> {
                run.checkDeadline();
                entries.add(run.files().checked(entry, access));
            });
        } catch (UncheckedIOException e) {
            throw new IOException(
                    e.getCause() instanceof FileSystemLoopException
                            ? "its links form a cycle"
                            : "an entry cannot be read",
                    e);
        }
        return entries;
    }

    private static void checkTargets(List<Path> entries, Path source, Path target, Run run) throws IOException {
        for (Path entry : entries) {
            run.checkDeadline();
            Path copy = run.files().checked(target.resolve(source.relativize(entry)), Access.WRITE);
            if (Files.isRegularFile(entry)) {
                if (!WrittenFiles.passOn(entry, copy, run)) {
                    run.project().guard().checkTransfer(entry, copy, run);
                }
                run.project().guard().checkContent(copy, () -> Files.newInputStream(entry), run);
            }
        }
        if (Files.isDirectory(source)) {
            Path existing = target;
            while (existing != null && !Files.exists(existing)) {
                existing = existing.getParent();
            }
            if (existing != null && existing.toRealPath().startsWith(source.toRealPath())) {
                throw new IOException("the target lies inside the folder itself");
            }
            if (Files.isRegularFile(target)) {
                throw new FileAlreadyExistsException(target.toString());
            }
        }
    }
}
