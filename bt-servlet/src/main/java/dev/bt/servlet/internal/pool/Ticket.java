package dev.bt.servlet.internal.pool;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Where one job stands in the pool. Its plain fields are guarded by {@link Places}. */
final class Ticket extends WaitingLine.Member<Ticket> {
    final Job job;
    PageLoad page;
    boolean hasGivenWay;

    /** How often it has been seen computing since it last gave way. Waits do not reset it. */
    int ticks;

    volatile boolean holdsPlace;

    /** The thread that has taken up the place. A place that was only just granted has none. */
    volatile @Nullable Thread user;

    /** The thread that last waited for a place; null until the script has begun to run. */
    volatile @Nullable Thread sleeper;

    Ticket(Job job, Object pageKey) {
        this.job = job;
        this.page = new PageLoad(pageKey);
    }

    /** Not even a cancelled script goes on without a place, since it still has its deferred blocks to run. */
    void awaitPlace() {
        boolean isInterrupted = false;
        while (!holdsPlace) {
            LockSupport.park(this);
            isInterrupted |= Thread.interrupted();
        }
        user = Thread.currentThread();
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
