package dev.bt.internal.lib.fs;

import dev.bt.spi.value.Budget;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;

/** Gives a file new content by filling a hidden draft and renaming that over it, so that a failure loses nothing. */
final class Replacing {
    private Replacing() {}

    /** @param isDurable whether to wait until the data is on the disk */
    static void content(Path target, byte[] data, boolean isDurable) throws IOException {
        requireFile(target);
        if (hasOtherNames(target) || !swap(target, data, isDurable)) {
            ContentLocks.changing(target, () -> overwrite(target, data, isDurable));
        }
    }

    /** False if the file is there but no other file can take its place. */
    private static boolean swap(Path target, byte[] data, boolean isDurable) throws IOException {
        Path draft = WorkFiles.draftOf(target);
        try (FileChannel file = create(draft)) {
            takeAttributes(draft, target, true);
            write(file, data);
            if (isDurable) {
                file.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
        } catch (FileSystemException refused) {
            // The folder is read-only, the owner is another user, or the file is a mount. A failed write is never this.
            if (Files.exists(target)) {
                return false;
            }
            throw refused;
        } finally {
            discard(draft);
        }
    }

    /** Writes what lies past the old end first, since that is where a full disk is met. A failure is undone. */
    private static int overwrite(Path target, byte[] data, boolean isDurable) throws IOException {
        // Unlike a channel, this is not closed halfway when the deadline interrupts the thread.
        try (RandomAccessFile file = new RandomAccessFile(target.toFile(), "rw")) {
            long oldSize = file.length();
            byte[] oldStart = new byte[(int) Math.min(oldSize, data.length)];
            file.readFully(oldStart);
            boolean hasReachedOld = false;
            try {
                file.write(data, oldStart.length, data.length - oldStart.length);
                file.seek(0);
                hasReachedOld = true;
                file.write(data, 0, oldStart.length);
                file.setLength(data.length);
            } catch (IOException failure) {
                undo(file, oldStart, hasReachedOld, oldSize, failure);
                throw failure;
            }
            if (isDurable) {
                file.getFD().sync();
            }
        }
        return data.length;
    }

    private static void undo(
            RandomAccessFile file, byte[] oldStart, boolean hasReachedOld, long oldSize, IOException failure)
            throws IOException {
        try {
            int overwritten = hasReachedOld ? (int) file.getFilePointer() : 0;
            file.setLength(oldSize);
            file.seek(0);
            file.write(oldStart, 0, overwritten);
        } catch (IOException again) {
            throw new IOException(
                    failure.getMessage() + ", and the old content could not be put back, so the file is now damaged",
                    again);
        }
    }

    /** Copies a file with its permissions. A failure leaves the target as it was. */
    static void withCopy(Path source, Path target) throws IOException {
        if (Files.exists(source) && !Files.isRegularFile(source)) {
            throw new IOException("only files and folders can be copied");
        }
        requireFile(target);
        Path draft = WorkFiles.draftOf(target);
        try (FileChannel in = FileChannel.open(source);
                FileChannel file = create(draft)) {
            takeAttributes(draft, source, false);
            long at = 0;
            for (long count = 1; count > 0; at += count) {
                Budget.poll();
                count = in.transferTo(at, Contents.PIECE, file);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            discard(draft);
        }
    }

    private static void requireFile(Path target) throws IOException {
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("the target is not a file");
        }
    }

    private static boolean hasOtherNames(Path file) throws IOException {
        return file.getFileSystem().supportedFileAttributeViews().contains("unix")
                && Files.exists(file)
                && Files.getAttribute(file, "unix:nlink") instanceof Integer names
                && names > 1;
    }

    private static FileChannel create(Path draft) throws IOException {
        return FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    private static void discard(Path draft) throws IOException {
        // On a read-only file system, even deleting what is not there fails.
        if (Files.exists(draft)) {
            Files.delete(draft);
        }
    }

    private static void takeAttributes(Path draft, Path model, boolean withOwner) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (view == null || !Files.exists(model)) {
            return;
        }
        PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
        PosixFileAttributes present = view.readAttributes();
        if (withOwner && !wanted.group().equals(present.group())) {
            view.setGroup(wanted.group());
        }
        if (withOwner && !wanted.owner().equals(present.owner())) {
            view.setOwner(wanted.owner());
        }
        view.setPermissions(wanted.permissions());
    }

    private static void write(FileChannel file, byte[] data) throws IOException {
        int at = 0;
        while (at < data.length) {
            at += file.write(ByteBuffer.wrap(data, at, Math.min(Contents.PIECE, data.length - at)));
        }
    }
}
