package dev.bt.servlet.internal.request;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Settings;
import dev.bt.spi.value.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A request body as it arrives: in memory while it is small, and then on disk. */
public final class Spool implements AutoCloseable {
    private static final int IN_MEMORY = 256 << 10;
    private static final byte[] NOTHING = {};

    private final Buffers buffers;
    private final int limit;
    private byte[] memory = NOTHING;
    private @Nullable FileChannel disk;
    private int size;

    /** An empty spool, or a {@link Refusal} if the announced length passes the limit. */
    public Spool(Buffers buffers, Settings settings, long announcedLength) {
        this.buffers = buffers;
        this.limit = settings.number(WebSettings.WEB_REQUEST_BODY_LIMIT);
        require(announcedLength);
    }

    private void require(long length) {
        if (length > limit) {
            throw Refusal.tooLarge("Web request body size", limit, WebSettings.WEB_REQUEST_BODY_LIMIT);
        }
    }

    /** Adds bytes, or throws a {@link Refusal} if they pass a limit. */
    public void append(byte[] chunk, int length) throws IOException {
        require((long) size + length);
        if (disk == null && size + length > IN_MEMORY) {
            disk = buffers.newSpill();
            Channels.newOutputStream(disk).write(memory, 0, size);
            dropMemory();
        }
        if (disk != null) {
            Channels.newOutputStream(disk).write(chunk, 0, length);
        } else {
            if (size + length > memory.length) {
                int capacity = Math.min(IN_MEMORY, Math.max(size + length, 2 * memory.length));
                buffers.reserve(capacity - memory.length);
                memory = Arrays.copyOf(memory, capacity);
            }
            System.arraycopy(chunk, 0, memory, size, length);
        }
        size += length;
    }

    int size() {
        return size;
    }

    /** The content from its start. Closing the spool closes the stream. */
    InputStream open() throws IOException {
        return disk == null ? new ByteArrayInputStream(memory, 0, size) : Channels.newInputStream(disk.position(0));
    }

    byte[] bytes() throws IOException {
        Limits.checkBytes(size);
        byte[] bytes = new byte[size];
        open().readNBytes(bytes, 0, size);
        return bytes;
    }

    private void dropMemory() {
        buffers.release(memory.length);
        memory = NOTHING;
    }

    @Override
    public void close() {
        dropMemory();
        if (disk != null) {
            Buffers.discard(disk);
        }
    }
}
