package dev.bt.lib.fs;

import dev.bt.lib.bytes.Octets;
import dev.bt.lib.crypto.Digests;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Deadline;
import dev.bt.runtime.Limits;
import dev.bt.runtime.Nil;
import dev.bt.runtime.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes whole files, in pieces, so that the deadline is noticed. */
final class Contents {
    private static final int PIECE = 256 << 10;
    private static final int MOST_LINKS = 40;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
    private static final Shape RECEIPT = Shape.of(List.of("bytes", "sha256", "previous_sha256"));

    /** Make reading a file and replacing it one step among the scripts of this process. */
    private static final Object[] LOCKS = Stream.generate(Object::new).limit(64).toArray();

    /** Fills a new file. */
    private interface Filler {
        void fill(FileChannel file) throws IOException;
    }

    private Contents() {}

    /** @param limit raises a fault for a size that is too large */
    static byte[] read(Path path, LongConsumer limit) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            long expected = Files.size(path);
            limit.accept(expected);
            byte[] data = new byte[(int) expected];
            int size = 0;
            while (true) {
                Deadline.poll();
                if (size == data.length) {
                    // A file may have grown, and those that the system makes up report no size.
                    int next = in.read();
                    if (next < 0) {
                        return data;
                    }
                    limit.accept(size + 1L);
                    data = Arrays.copyOf(data, size + size / 2 + 4096);
                    data[size++] = (byte) next;
                }
                int count = in.read(data, size, Math.min(PIECE, data.length - size));
                if (count < 0) {
                    return Arrays.copyOf(data, size);
                }
                size += count;
            }
        }
    }

    static String readText(Path path) throws IOException {
        String text = Octets.text(read(path, Limits::checkString));
        if (text == null) {
            throw new IOException("it is not UTF-8 text; binary() reads any file");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** @param mode whether to truncate or to append */
    static int write(Path path, byte[] data, StandardOpenOption mode) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE, mode)) {
            write(file, data, 0, data.length);
        }
        return data.length;
    }

    private static void write(FileChannel file, byte[] data, int from, int to) throws IOException {
        int at = from;
        while (at < to) {
            at += file.write(ByteBuffer.wrap(data, at, Math.min(PIECE, to - at)));
        }
    }

    /** Gives the new size. Text goes after a byte order mark, which means something only at the start. */
    static long prepend(Path path, byte[] data, boolean isText) throws IOException {
        Path target = writable(path);
        synchronized (lockOf(target)) {
            byte[] old = Files.exists(target) ? read(target, Limits::checkBytes) : new byte[0];
            int mark = BYTE_ORDER_MARK.length;
            int kept = isText && old.length >= mark && Arrays.equals(old, 0, mark, BYTE_ORDER_MARK, 0, mark) ? mark : 0;
            replace(target, target, file -> {
                write(file, old, 0, kept);
                write(file, data, 0, data.length);
                write(file, old, kept, old.length);
            });
            return (long) old.length + data.length;
        }
    }

    static BtObject atomicWrite(Path path, byte[] data, @Nullable String expected) throws IOException {
        Path target = followed(path);
        synchronized (lockOf(target)) {
            Object previous = checkedDigest(target, expected);
            replace(target, target, file -> {
                write(file, data, 0, data.length);
                file.force(true);
                if (expected != null) {
                    checkedDigest(target, expected);
                }
            });
            return BtObject.of(RECEIPT, (long) data.length, Digests.hex("SHA-256", data), previous);
        }
    }

    /** The file's SHA-256, or {@code empty} if there is no file. */
    private static Object checkedDigest(Path path, @Nullable String expected) throws IOException {
        if (expected == null && !Files.exists(path)) {
            return Nil.EMPTY;
        }
        MessageDigest digest = Digests.named("SHA-256");
        try (InputStream in = Files.newInputStream(path)) {
            byte[] piece = new byte[8192];
            for (int count = in.read(piece); count >= 0; count = in.read(piece)) {
                Deadline.poll();
                digest.update(piece, 0, count);
            }
        }
        String found = HexFormat.of().formatHex(digest.digest());
        if (expected != null && !expected.equalsIgnoreCase(found)) {
            throw new IOException("its content has changed: its SHA-256 is not the expected one");
        }
        return found;
    }

    /** Copies a file with its permissions. A failure leaves the target as it was. */
    static void copy(Path source, Path target) throws IOException {
        if (Files.exists(source) && !Files.isRegularFile(source)) {
            throw new IOException("only files and folders can be copied");
        }
        try (FileChannel in = FileChannel.open(source)) {
            replace(target, source, file -> {
                long at = 0;
                for (long count = 1; count > 0; at += count) {
                    Deadline.poll();
                    count = in.transferTo(at, PIECE, file);
                }
            });
        }
    }

    /**
     * Fills a hidden file, which gets the permissions of {@code model} if that exists, and renames it over the target.
     */
    private static void replace(Path target, Path model, Filler filler) throws IOException {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("the target is not a file");
        }
        Path draft = target.resolveSibling(
                ".bt-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            try (file) {
                PosixFileAttributeView posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
                if (posix != null && Files.exists(model)) {
                    posix.setPermissions(Files.getPosixFilePermissions(model));
                }
                filler.fill(file);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** As {@link #followed}, but refuses a read-only file, which renaming another over it would not. */
    static Path writable(Path path) throws IOException {
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return followed(path);
    }

    /** Where a link leads, whether or not something is there. */
    private static Path followed(Path path) throws IOException {
        Path target = path;
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemLoopException(path.toString());
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static Object lockOf(Path path) {
        // By name alone, since links give one file many paths.
        return LOCKS[Math.floorMod(Objects.hashCode(path.getFileName()), LOCKS.length)];
    }
}
