package dev.bt.internal.lib.fs;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the file that a path leads to, so that replacing the file leaves its symbolic links alone. */
final class Links {
    private static final int MOST_LINKS = 40;

    private Links() {}

    /** As {@link #followed}, but refuses a read-only file, which renaming another over it would not. */
    static Path writable(Path path) throws IOException {
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return followed(path);
    }

    /** The real path that a link leads to, whether or not a file is there. Its folder must exist. */
    static Path followed(Path path) throws IOException {
        List<Path> steps = steps(path);
        return steps.get(steps.size() - 1);
    }

    /** Whether it is a device, a pipe, a kernel setting or an open descriptor such as {@code /dev/stdout}. */
    static boolean isSpecial(Path path) throws IOException {
        return Files.exists(path)
                && (!Files.isRegularFile(path)
                        || steps(path).stream().anyMatch(step -> step.startsWith("/proc") || step.startsWith("/sys")));
    }

    private static List<Path> steps(Path path) throws IOException {
        List<Path> steps = new ArrayList<>();
        Path next = path;
        while (steps.size() <= MOST_LINKS) {
            Path folder = next.getParent();
            Path step = folder == null ? next : folder.toRealPath().resolve(next.getFileName());
            steps.add(step);
            if (!Files.isSymbolicLink(step)) {
                return steps;
            }
            next = step.resolveSibling(Files.readSymbolicLink(step));
        }
        throw new FileSystemLoopException(path.toString());
    }
}
