package dev.bt.internal.render;

import dev.bt.internal.render.Utf8Buffer.Filed;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import java.nio.ByteBuffer;

/** A file for the results of {@code render}, and the contents of layouts, that are more than a value may hold. */
final class SetAside {
    /** Each layout around a page sets it aside once more. */
    private static final int MOST_PAGES = 8;

    private final OutputFile file;
    private final long limit;
    private int size;

    SetAside(OutputFile file, long pageLimit) {
        this.file = file;
        this.limit = Math.min(Integer.MAX_VALUE, MOST_PAGES * pageLimit);
    }

    /** Copies the buffer's bytes from {@code start} on, and tells where they now lie. */
    Filed take(Utf8Buffer buffer, int start) {
        int first = size;
        long total = (long) size + buffer.size() - start;
        if (total > limit) {
            throw Fault.limit(
                    "The large templates that one request uses as values may hold at most " + limit + " bytes in all");
        }
        for (int at = start; at < buffer.size(); at += OutputFile.PIECE) {
            Budget.poll();
            byte[] piece = buffer.copy(at, Math.min(buffer.size(), at + OutputFile.PIECE));
            file.write(size, piece, piece.length);
            size += piece.length;
        }
        return new Filed(first, size);
    }

    void appendTo(Utf8Buffer buffer, Filed place) {
        byte[] piece = new byte[OutputFile.PIECE];
        for (long at = place.start(); at < place.end(); at += piece.length) {
            Budget.poll();
            int length = (int) Math.min(piece.length, place.end() - at);
            file.read(at, piece, length);
            buffer.append(ByteBuffer.wrap(piece, 0, length));
        }
    }
}
