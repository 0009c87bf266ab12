package dev.bt.servlet.internal.answer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.limit.Buffers;
import dev.bt.servlet.internal.limit.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/** The bytes of an answer, written a piece at a time. */
public abstract class Content implements AutoCloseable {
    /** The container is asked to buffer this much, and a socket takes it without waiting for the client. */
    private static final int SMALL = 32 << 10;

    private static final int PIECE = 64 << 10;
    private static final int IN_MEMORY = 4 << 20;

    private final long length;
    private long written;

    private Content(long length) {
        this.length = length;
    }

    public static Content of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new InMemory(bytes, bytes.length, null);
    }

    /**
     * Takes over the first {@code size} bytes of the array.
     *
     * @throws Refusal if too much is waiting for slow clients already
     */
    public static Content of(byte[] bytes, int size, Buffers buffers) throws IOException {
        if (size <= SMALL) {
            return new InMemory(bytes, size, null);
        }
        if (size <= IN_MEMORY) {
            buffers.reserve(bytes.length);
            return new InMemory(bytes, size, buffers);
        }
        FileChannel spill = buffers.newSpill();
        try {
            // The JDK would keep a native buffer as large as the largest single write.
            for (int at = 0; at < size; ) {
                at += spill.write(ByteBuffer.wrap(bytes, at, Math.min(PIECE, size - at)));
            }
        } catch (IOException e) {
            spill.close();
            throw e;
        }
        return of(spill, 0, size, buffers);
    }

    /**
     * Takes over the channel.
     *
     * @throws Refusal if too much is waiting for slow clients already
     */
    public static Content of(FileChannel file, long start, long length, Buffers buffers) {
        // Our piece, and the container's copy of it while the client takes nothing.
        long held = length <= SMALL ? 0 : 2 * Math.min(PIECE, length);
        try {
            buffers.reserve(held);
        } catch (Refusal refusal) {
            Buffers.discard(file);
            throw refusal;
        }
        return new OnDisk(file, start, length, buffers, held);
    }

    public final long length() {
        return length;
    }

    public final boolean isSmall() {
        return length <= SMALL;
    }

    public final boolean hasMore() {
        return written < length;
    }

    /** Makes exactly one write, as a non-blocking stream demands. */
    public final void writeNext(OutputStream out) throws IOException {
        written += write(out, written, (int) Math.min(PIECE, length - written));
    }

    public final void writeRest(OutputStream out) throws IOException {
        while (hasMore()) {
            writeNext(out);
        }
    }

    /** Decodes what is left as UTF-8, a piece at a time. */
    public final void writeRest(Writer out) throws IOException {
        CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
        ByteArrayOutputStream pending = new ByteArrayOutputStream();
        while (hasMore()) {
            writeNext(pending);
            ByteBuffer bytes = ByteBuffer.wrap(pending.toByteArray());
            CharBuffer text = CharBuffer.allocate(bytes.remaining());
            decoder.decode(bytes, text, !hasMore());
            out.write(text.array(), 0, text.position());
            // The piece may have ended inside a character.
            pending.reset();
            pending.write(bytes.array(), bytes.position(), bytes.remaining());
        }
    }

    abstract int write(OutputStream out, long from, int most) throws IOException;

    @Override
    public abstract void close();

    private static final class InMemory extends Content {
        private final byte[] bytes;
        private @Nullable Buffers lender;

        InMemory(byte[] bytes, int size, @Nullable Buffers lender) {
            super(size);
            this.bytes = bytes;
            this.lender = lender;
        }

        @Override
        int write(OutputStream out, long from, int most) throws IOException {
            out.write(bytes, (int) from, most);
            return most;
        }

        @Override
        public void close() {
            if (lender != null) {
                lender.release(bytes.length);
                lender = null;
            }
        }
    }

    private static final class OnDisk extends Content {
        private final FileChannel file;
        private final long start;
        private final byte[] piece;
        private final Buffers lender;
        private long held;

        OnDisk(FileChannel file, long start, long length, Buffers lender, long held) {
            super(length);
            this.lender = lender;
            this.held = held;
            this.file = file;
            this.start = start;
            this.piece = new byte[(int) Math.min(PIECE, length)];
        }

        @Override
        int write(OutputStream out, long from, int most) throws IOException {
            int count = file.read(ByteBuffer.wrap(piece, 0, most), start + from);
            if (count < 0) {
                throw new EOFException("the file was cut short while it was being sent");
            }
            out.write(piece, 0, count);
            return count;
        }

        @Override
        public void close() {
            lender.release(held);
            held = 0;
            Buffers.discard(file);
        }
    }
}
