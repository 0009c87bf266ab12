package dev.bt.servlet.internal.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides which scripts compute. There is one place for each worker. A free one goes to a script whose wait has ended,
 * else to a newcomer of each page in turn, else to a script that has given way; but none of the three starves.
 *
 * <p>It neither starts nor wakes a thread. A method that gives a ticket has granted it a place, and the caller must
 * pass it to {@link ScriptPool#handOn}.
 */
final class Places {
    /** A script gives way at the third tick, after about 20 ms. Unlike a clock, ticks leave out the collector's pauses. */
    static final int TICK_MILLIS = 8;

    private static final int TURN_TICKS = 3;
    private static final int MOST_RETURNS_IN_A_ROW = 16;

    private final PoolBounds bounds;
    private final Runnable scheduleTick;
    private final Map<Object, PageLoad> pages = new HashMap<>();
    private final WaitingLine<PageLoad> pagesWithQueue = new WaitingLine<>();
    private final WaitingLine<Ticket> computing = new WaitingLine<>();
    private final WaitingLine<Ticket> waiting = new WaitingLine<>();
    private final WaitingLine<Ticket> returning = new WaitingLine<>();
    private final WaitingLine<Ticket> gaveWay = new WaitingLine<>();
    private int free;
    private int queued;
    private long completed;
    private int mostThatFitHeap = Integer.MAX_VALUE;
    private int mostOfSmallPage;
    private boolean isTickScheduled;
    private int returnsInARow;
    private int ticksWithoutLengthy;
    private boolean isTurnOfOldest;

    /** @param scheduleTick has {@link #tick} called once, after {@link #TICK_MILLIS} */
    Places(PoolBounds bounds, Runnable scheduleTick) {
        this.bounds = bounds;
        this.scheduleTick = scheduleTick;
        this.free = bounds.workers();
    }

    /** Queues a newcomer if there is room. */
    synchronized boolean admit(Ticket ticket, boolean isWholeSite) {
        PageLoad page = pages.getOrDefault(ticket.page.key, ticket.page);
        if (!bounds.admits(page, isWholeSite, queued + started())) {
            return false;
        }
        join(ticket, page);
        if (page.queued.isEmpty()) {
            pagesWithQueue.add(page);
        }
        page.queued.add(ticket);
        queued++;
        return true;
    }

    private void join(Ticket ticket, PageLoad page) {
        if (page.admitted() == 0) {
            pages.put(page.key, page);
        }
        ticket.page = page;
    }

    private void forgetIfUnused(PageLoad page) {
        if (page.admitted() == 0) {
            pages.remove(page.key);
        }
    }

    /** Takes a newcomer out of the queue, and tells whether it was there. */
    synchronized boolean withdraw(Ticket ticket) {
        if (!ticket.page.queued.holds(ticket)) {
            return false;
        }
        dequeue(ticket);
        forgetIfUnused(ticket.page);
        return true;
    }

    private void dequeue(Ticket ticket) {
        WaitingLine.remove(ticket);
        queued--;
        if (ticket.page.queued.isEmpty()) {
            WaitingLine.remove(ticket.page);
        } else {
            pagesWithQueue.add(ticket.page);
        }
    }

    /** Counts a started script under another page from now on, unless that page's share is used up. */
    synchronized boolean transfer(Ticket ticket, Object key) {
        PageLoad from = ticket.page;
        PageLoad to = pages.getOrDefault(key, new PageLoad(key));
        if (to == from) {
            return true;
        }
        if (!bounds.isWithinShare(to, started() - 1)) {
            return false;
        }
        join(ticket, to);
        count(ticket, to, 1);
        count(ticket, from, -1);
        forgetIfUnused(from);
        return true;
    }

    private static void count(Ticket ticket, PageLoad page, int change) {
        page.started += change;
        page.computing += ticket.holdsPlace ? change : 0;
        page.lengthy += ticket.hasGivenWay ? change : 0;
    }

    synchronized @Nullable Ticket lend(Ticket ticket) {
        stepAside(ticket, waiting);
        return grant();
    }

    /** The script then awaits its place. */
    synchronized @Nullable Ticket reclaim(Ticket ticket) {
        ticket.sleeper = Thread.currentThread();
        returning.add(ticket);
        return grant();
    }

    /** The script then awaits its place, which it may never have lost. */
    synchronized @Nullable Ticket giveWay(Ticket ticket) {
        if (!ticket.holdsPlace) {
            return reclaim(ticket);
        }
        if (ticket.ticks < TURN_TICKS) {
            return null;
        }
        ticket.ticks = 0;
        ticket.sleeper = Thread.currentThread();
        ticket.page.lengthy += ticket.hasGivenWay ? 0 : 1;
        ticket.hasGivenWay = true;
        stepAside(ticket, gaveWay);
        return grant();
    }

    private void stepAside(Ticket ticket, WaitingLine<Ticket> line) {
        if (ticket.holdsPlace) {
            ticket.holdsPlace = false;
            ticket.user = null;
            ticket.page.computing--;
            free++;
        }
        line.add(ticket);
    }

    /** Stops counting a script that has ended. Its thread keeps the place, to send the answer, until {@link #vacate}. */
    synchronized void leave(Ticket ticket) {
        drop(ticket);
        completed++;
    }

    /** Takes back the place of a newcomer that could not be given a thread. */
    synchronized void abandon(Ticket ticket) {
        drop(ticket);
        free++;
    }

    private void drop(Ticket ticket) {
        WaitingLine.remove(ticket);
        count(ticket, ticket.page, -1);
        forgetIfUnused(ticket.page);
    }

    synchronized @Nullable Ticket vacate(Ticket ticket) {
        free += ticket.holdsPlace ? 1 : 0;
        return grant();
    }

    /** Gives a free place to whoever is next, if there are both. */
    synchronized @Nullable Ticket grant() {
        Ticket next = free > 0 ? next() : null;
        if (next != null) {
            if (next.page.queued.holds(next)) {
                dequeue(next);
                next.page.started++;
            }
            computing.add(next);
            next.page.computing++;
            next.holdsPlace = true;
            free--;
        } else if (!isTickScheduled && isContended()) {
            startTicking();
        }
        return next;
    }

    private void startTicking() {
        try {
            scheduleTick.run();
            isTickScheduled = true;
        } catch (OutOfMemoryError e) {
            // The caller is halfway through a change of places, and the next one tries again.
        }
    }

    private boolean isContended() {
        return free == 0 && bounds.lendsPlaces() && queued + returning.size() + gaveWay.size() > 0;
    }

    private @Nullable Ticket next() {
        if (ticksWithoutLengthy >= TURN_TICKS && !gaveWay.isEmpty()) {
            return nextThatGaveWay();
        }
        Ticket newcomer = nextNewcomer();
        if (!returning.isEmpty() && (newcomer == null || returnsInARow < MOST_RETURNS_IN_A_ROW)) {
            returnsInARow = newcomer == null ? 0 : returnsInARow + 1;
            return returning.first();
        }
        returnsInARow = 0;
        return newcomer != null ? newcomer : nextThatGaveWay();
    }

    private @Nullable Ticket nextNewcomer() {
        int started = started();
        if (!bounds.hasRoomToStart(started)) {
            return null;
        }
        for (PageLoad page = pagesWithQueue.first(); page != null; page = page.behind) {
            boolean fitsHeap = started < mostThatFitHeap || page.started < Math.max(bounds.workers(), mostOfSmallPage);
            if (fitsHeap && bounds.isWithinShare(page, started)) {
                return page.queued.first();
            }
        }
        return null;
    }

    /**
     * With equal turns, a crowd of long scripts would all finish late, and hold their memory until then. So every other
     * turn goes to the oldest, and every turn while the heap is short.
     */
    private @Nullable Ticket nextThatGaveWay() {
        Ticket next = gaveWay.first();
        if (next == null) {
            return null;
        }
        isTurnOfOldest = !isTurnOfOldest || started() >= mostThatFitHeap;
        for (Ticket other = next; isTurnOfOldest && other != null; other = other.behind) {
            if (other.job.deadline.startNanos() - next.job.deadline.startNanos() < 0) {
                next = other;
            }
        }
        return next;
    }

    /** Comes regularly while scripts want a place, and asks those that have had their turn to give way. */
    synchronized @Nullable Ticket tick() {
        isTickScheduled = false;
        boolean isLengthyComputing = false;
        for (Ticket ticket = computing.first(), behind; ticket != null; ticket = behind) {
            behind = ticket.behind;
            isLengthyComputing |= ticket.hasGivenWay;
            Thread user = ticket.user;
            if (user != null && ++ticket.ticks >= TURN_TICKS) {
                ticket.job.deadline.askToGiveWay();
                // It may be blocked on a Java lock whose holder has given way. It asks for a place at its next check.
                if (ticket.ticks > 2 * TURN_TICKS && user.getState() != Thread.State.RUNNABLE) {
                    stepAside(ticket, waiting);
                }
            }
        }
        for (Ticket ticket = gaveWay.first(), behind; ticket != null; ticket = behind) {
            behind = ticket.behind;
            if (ticket.job.deadline.isCancelled()) {
                returning.add(ticket);
            }
        }
        ticksWithoutLengthy = isLengthyComputing || gaveWay.isEmpty() ? 0 : ticksWithoutLengthy + 1;
        return grant();
    }

    /** While {@code mostStarted} requests have started, only pages with fewer than {@code mostOfPage} start more. */
    synchronized @Nullable Ticket fitHeap(int mostStarted, int mostOfPage) {
        mostThatFitHeap = mostStarted;
        mostOfSmallPage = mostOfPage;
        return grant();
    }

    /** Lets every script go on, so that it can end even if the places are stuck in native calls. */
    synchronized @Nullable Ticket openUp() {
        free += bounds.waitingLimit();
        return grant();
    }

    private int started() {
        return computing.size() + waiting.size() + returning.size() + gaveWay.size();
    }

    /**
     * A newcomer beyond the queue's length takes up waiting room. A script that waits beyond the waiting limit keeps a
     * worker from newcomers, and so counts as running.
     */
    synchronized PoolCounts counts() {
        int inQueue = Math.min(queued, bounds.queueLimit());
        int others = started() + queued - inQueue;
        int inWaitingRoom = Math.min(others - computing.size(), bounds.waitingLimit());
        return new PoolCounts(others - inWaitingRoom, inWaitingRoom, inQueue, completed);
    }

    synchronized List<Job> startedJobs() {
        List<Job> jobs = new ArrayList<>();
        for (WaitingLine<Ticket> line : List.of(computing, returning, gaveWay, waiting)) {
            for (Ticket ticket = line.first(); ticket != null; ticket = ticket.behind) {
                jobs.add(ticket.job);
            }
        }
        return jobs;
    }
}
