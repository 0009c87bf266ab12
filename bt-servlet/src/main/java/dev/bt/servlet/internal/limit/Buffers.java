package dev.bt.servlet.internal.limit;

import dev.bt.spi.ScriptRuntime;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Where requests and answers wait for slow clients: a fixed share of the heap, and a private folder. */
public final class Buffers {
    private final long limit;
    private final Path folder;
    private final AtomicLong used = new AtomicLong();

    public Buffers(long limit, Path folder) {
        this.limit = limit;
        this.folder = folder;
    }

    /** Takes bytes from the share, or refuses the request. */
    public void reserve(long bytes) {
        if (used.addAndGet(bytes) > limit) {
            release(bytes);
            throw new Refusal(503, "The memory for buffered requests and responses is used up");
        }
    }

    public void release(long bytes) {
        used.addAndGet(-bytes);
    }

    public long usedBytes() {
        return used.get();
    }

    /** An empty file with a random name, which the caller deletes. */
    public Path newFile(String suffix) throws IOException {
        // Cleaners of temporary folders remove ours when it has been empty for long.
        return Files.createFile(Files.createDirectories(folder).resolve(UUID.randomUUID() + suffix));
    }

    /** A file that vanishes when it is closed. */
    public FileChannel newSpill() throws IOException {
        return FileChannel.open(
                newFile(".spill"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    /** Closes something whose failure to close changes nothing for the request. */
    public static void discard(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            ScriptRuntime.log().log(Level.WARNING, "A temporary file could not be released", e);
        }
    }
}
