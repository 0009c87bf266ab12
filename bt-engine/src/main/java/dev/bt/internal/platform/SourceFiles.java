package dev.bt.internal.platform;

import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads script files, and says in plain words why one cannot be read. */
public final class SourceFiles {
    private static final int LARGEST = 32 << 20;

    private SourceFiles() {}

    /** The content of a file that messages call {@code name}. */
    public static byte[] read(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(LARGEST + 1);
            if (content.length > LARGEST) {
                throw unreadable(name, "a script may hold at most " + LARGEST + " bytes");
            }
            return content;
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    public static Fault unreadable(String name, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return unreadable(name, "no such file");
        } else if (cause instanceof AccessDeniedException) {
            return unreadable(name, "permission denied");
        }
        // The message of a file system failure repeats the absolute path.
        return unreadable(
                name, String.valueOf(cause instanceof FileSystemException e ? e.getReason() : cause.getMessage()));
    }

    static Fault unreadable(String name, String reason) {
        return new Fault("cannot read " + name + ": " + reason);
    }
}
