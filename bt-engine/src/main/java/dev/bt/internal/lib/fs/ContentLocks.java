package dev.bt.internal.lib.fs;

import dev.bt.internal.exec.ScriptThread;
import dev.bt.spi.value.Budget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.stream.Stream;

/** Keeps the readers in this process out of a file while its bytes change in place. No script runs under these. */
final class ContentLocks {
    private static final List<ReentrantReadWriteLock> LOCKS =
            Stream.generate(ReentrantReadWriteLock::new).limit(256).toList();

    private ContentLocks() {}

    static <T> T reading(Path file, FileWork<T> work) throws IOException {
        return holding(file, false, work);
    }

    static <T> T changing(Path file, FileWork<T> work) throws IOException {
        return holding(file, true, work);
    }

    private static <T> T holding(Path file, boolean changes, FileWork<T> work) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            // A pipe or a device may block for ever.
            return work.perform();
        }
        Object identity = attributes.fileKey() != null ? attributes.fileKey() : file.toRealPath();
        ReadWriteLock pair = LOCKS.get(Math.floorMod(identity.hashCode(), LOCKS.size()));
        Lock lock = changes ? pair.writeLock() : pair.readLock();
        acquire(lock);
        try {
            return work.perform();
        } finally {
            lock.unlock();
        }
    }

    private static void acquire(Lock lock) throws IOException {
        try {
            while (!lock.tryLock() && !EditLocks.awaitLock(lock, ScriptThread.currentDeadline())) {
                Budget.poll();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the wait for the file was interrupted", e);
        }
    }
}
