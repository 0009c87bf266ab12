package dev.bt.internal.lib.fs;

import dev.bt.internal.exec.Run;
import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.spi.Deadline;
import dev.bt.spi.value.Fault;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Lets one script at a time change a file. A wait ends at the deadline, and other coroutines run meanwhile. */
final class EditLocks {
    private static final long POLL_MILLIS = 5;

    /** Only files that are in use have an entry. */
    private static final Map<Path, Turns> IN_USE = new ConcurrentHashMap<>();

    private static final class Turns {
        final ReentrantLock lock = new ReentrantLock(true);

        /** Changed only inside the map's {@code compute}. */
        int users;

        /** The run whose {@code update} holds the lock: its function may have paused for the code that now waits. */
        volatile @Nullable Run updater;
    }

    private EditLocks() {}

    /** Excludes the other scripts of this process. {@code file} is a real path. */
    static <T> T inProcess(Path file, Run run, FileWork<T> work) throws IOException {
        Turns turns = IN_USE.compute(file, (key, known) -> {
            Turns used = known == null ? new Turns() : known;
            used.users++;
            return used;
        });
        try {
            acquire(turns, run);
            try {
                return work.perform();
            } finally {
                turns.updater = null;
                turns.lock.unlock();
            }
        } finally {
            IN_USE.computeIfPresent(file, (key, used) -> --used.users == 0 ? null : used);
        }
    }

    private static void acquire(Turns turns, Run run) {
        if (turns.lock.isHeldByCurrentThread()) {
            throw new Fault(
                    "the function given to update() may not change the same file; give the new text as its result");
        }
        try {
            while (!turns.lock.tryLock() && !awaitLock(turns.lock, run.deadline())) {
                run.checkDeadline();
                if (Scheduler.givesWay(run)) {
                    Scheduler.sleep(run, 1);
                } else if (turns.updater == run) {
                    throw new Fault(
                            "a paused coroutine is updating this file; change it from a coroutine too, or after vwait()");
                }
            }
        } catch (InterruptedException e) {
            throw run.deadline().interrupted();
        }
    }

    /**
     * Excludes other processes too. The system's lock is on a file of its own, since the real one gets replaced, and
     * since closing any channel to a file drops the process's locks on it.
     */
    static <T> T everywhere(Path file, Run run, FileWork<T> work) throws IOException {
        return inProcess(file, run, () -> {
            Objects.requireNonNull(IN_USE.get(file)).updater = run;
            Path lockFile = WorkFiles.lockOf(file);
            if (!Files.isWritable(Objects.requireNonNullElse(file.getParent(), file))) {
                return work.perform();
            }
            while (true) {
                try (FileChannel channel = FileChannel.open(
                        lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
                    while (!tryLock(channel)) {
                        Scheduler.sleep(run, POLL_MILLIS);
                    }
                    if (channel.size() == 0) {
                        return thenRemove(work, lockFile, channel);
                    }
                } catch (AccessDeniedException e) {
                    throw new IOException("its lock file '" + lockFile.getFileName() + "' belongs to another user", e);
                }
                run.checkDeadline();
            }
        });
    }

    private static <T> T thenRemove(FileWork<T> work, Path lockFile, FileChannel channel) throws IOException {
        try {
            return work.perform();
        } finally {
            Files.deleteIfExists(lockFile);
            // Tells those who wait on this lock file that it is gone, and that they must open a new one.
            channel.write(ByteBuffer.allocate(1));
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException heldByAnotherWebapp) {
            return false;
        }
    }

    /** Waits a moment for the lock, and tells whether it has been taken. */
    static boolean awaitLock(Lock lock, Deadline deadline) throws InterruptedException {
        try (Deadline.Wait ignored = deadline.beginWait()) {
            return lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
