package dev.bt.internal.lib.fs;

import dev.bt.internal.lib.bytes.Octets;
import dev.bt.internal.lib.crypto.Digests;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.LongConsumer;

/** Reads files, in pieces, so that the deadline is noticed. */
final class Contents {
    static final int PIECE = 256 << 10;
    static final String BYTE_ORDER_MARK = "\uFEFF";

    private Contents() {}

    /** @param limit raises a fault for a size that is too large */
    static byte[] read(Path path, LongConsumer limit) throws IOException {
        return read(path, 0, Long.MAX_VALUE, limit);
    }

    /** Up to {@code count} bytes from {@code start}, which counts from the end if it is negative. */
    static byte[] read(Path path, long start, long count, LongConsumer limit) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            return ContentLocks.reading(path, () -> {
                long size = file.size();
                long from = start < 0 ? Math.max(0, size + start) : start;
                if (size > 0 && from >= size) {
                    return new byte[0];
                }
                if (from > 0) {
                    file.position(from);
                }
                return readOn(file, Math.min(count, Math.max(0, size - from)), count, limit);
            });
        }
    }

    private static byte[] readOn(FileChannel file, long expected, long most, LongConsumer limit) throws IOException {
        limit.accept(expected);
        byte[] data = new byte[(int) expected];
        int size = 0;
        while (size < most) {
            Budget.poll();
            if (size == data.length) {
                // A file may have grown, and those that the system makes up report no size.
                ByteBuffer next = ByteBuffer.allocate(1);
                if (file.read(next) < 0) {
                    break;
                }
                limit.accept(size + 1L);
                data = Arrays.copyOf(data, (int) Math.min(most, size + size / 2 + 4096));
                data[size++] = next.get(0);
            }
            int count = file.read(ByteBuffer.wrap(data, size, Math.min(PIECE, data.length - size)));
            if (count < 0) {
                break;
            }
            size += count;
        }
        return size == data.length ? data : Arrays.copyOf(data, size);
    }

    /** The text with its byte order mark, if it has one. */
    static String readMarkedText(Path path) throws IOException {
        return readMarkedText(path, StandardCharsets.UTF_8);
    }

    static String readMarkedText(Path path, Charset charset) throws IOException {
        String text = Octets.text(read(path, Limits::checkString), charset);
        if (text == null) {
            throw new IOException("it is not " + charset
                    + " text; name its charset, as in read('windows-1252') or read('utf-16'), or use bytes()");
        }
        return text;
    }

    static String withoutMark(String text) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    static String sha256(Path path) throws IOException {
        MessageDigest digest = Digests.named("SHA-256");
        try (InputStream in = Files.newInputStream(path)) {
            byte[] piece = new byte[8192];
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                Budget.poll();
                digest.update(piece, 0, count);
            }
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
