package dev.bt.internal.render;

import dev.bt.spi.RunOutput;
import dev.bt.spi.value.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** The file that holds the start of a large output. It is opened when it is first written. */
final class OutputFile {
    /** The JDK keeps a native buffer as large as the largest single read or write. */
    static final int PIECE = 64 << 10;

    private final RunOutput.FileOpener opener;
    private @Nullable FileChannel channel;

    OutputFile(RunOutput.FileOpener opener) {
        this.opener = opener;
    }

    FileChannel channel() throws IOException {
        if (channel == null) {
            channel = opener.open();
        }
        return channel;
    }

    void write(long position, byte[] bytes, int length) {
        try {
            for (int at = 0; at < length; ) {
                at += channel().write(ByteBuffer.wrap(bytes, at, Math.min(PIECE, length - at)), position + at);
            }
        } catch (IOException e) {
            throw new Fault("a large output cannot be written to its temporary file: " + e.getMessage(), e);
        }
    }

    void read(long position, byte[] bytes, int length) {
        try {
            for (int at = 0; at < length; ) {
                int count = channel().read(ByteBuffer.wrap(bytes, at, Math.min(PIECE, length - at)), position + at);
                if (count < 0) {
                    throw new EOFException("it was cut short");
                }
                at += count;
            }
        } catch (IOException e) {
            throw new Fault("a large output cannot be read from its temporary file: " + e.getMessage(), e);
        }
    }
}
