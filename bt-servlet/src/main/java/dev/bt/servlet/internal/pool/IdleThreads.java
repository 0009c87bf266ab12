package dev.bt.servlet.internal.pool;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The queue of an executor without core threads. It hands a task to the thread that was last used, so that the others
 * reach their idle time.
 *
 * <p>Its base class does that too, but a thread yields there before it parks. On a busy machine such a thread is slow
 * to return, since nothing wakes it, and its task holds a place all that while.
 */
@SuppressWarnings("serial") // It is never serialized.
final class IdleThreads extends SynchronousQueue<Runnable> {
    private static final class Idle extends WaitingLine.Member<Idle> {
        final Thread thread = Thread.currentThread();
        volatile @Nullable Runnable task;
    }

    private final WaitingLine<Idle> line = new WaitingLine<>();

    @Override
    public boolean offer(Runnable task) {
        Idle taker;
        synchronized (line) {
            taker = line.last();
            if (taker == null) {
                return false;
            }
            WaitingLine.remove(taker);
            taker.task = task;
        }
        LockSupport.unpark(taker.thread);
        return true;
    }

    /** An interrupt, which the executor sends as it shuts down, ends the wait as its timeout does. */
    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) {
        Idle idle = new Idle();
        synchronized (line) {
            line.add(idle);
        }
        long left = unit.toNanos(timeout);
        long end = System.nanoTime() + left;
        while (idle.task == null && left > 0 && !Thread.interrupted()) {
            LockSupport.parkNanos(this, left);
            left = end - System.nanoTime();
        }
        if (idle.task == null) {
            synchronized (line) {
                WaitingLine.remove(idle);
            }
        }
        return idle.task;
    }
}
