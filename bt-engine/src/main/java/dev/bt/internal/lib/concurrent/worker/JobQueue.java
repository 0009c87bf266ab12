package dev.bt.internal.lib.concurrent.worker;

import dev.bt.internal.lib.concurrent.loop.Scheduler;
import dev.bt.spi.Backlog;
import dev.bt.spi.value.Fault;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs that the runtimes of one worker share. */
final class JobQueue {
    private final JobCounts counts;
    private final Backlog backlog;
    private final int queueLimit;
    private final int room;
    private final Deque<WorkerJob> waiting = new ArrayDeque<>();
    private final List<WorkerJob> running = new ArrayList<>();
    private final Deque<Scheduler> idle = new ArrayDeque<>();
    private int events;
    private boolean closed;

    JobQueue(JobCounts counts, Backlog backlog, int runtimes, int queueLimit) {
        this.counts = counts;
        this.backlog = backlog;
        this.queueLimit = queueLimit;
        this.room = runtimes + queueLimit;
    }

    /** Adds a job unless the queue is closed, and tells whether it did. */
    boolean add(WorkerJob job) {
        Scheduler sleeper;
        synchronized (this) {
            if (closed) {
                return false;
            }
            if (job.isEvent()) {
                events++;
            } else if (waiting.size() + running.size() - events >= room) {
                counts.rejected.increment();
                throw Fault.limit("The worker's queue is full: " + queueLimit + " jobs are waiting (BT_TASK_QUEUE)");
            }
            waiting.add(job);
            if (job.delaysShutdown()) {
                backlog.add();
            }
            sleeper = idle.poll();
        }
        if (sleeper != null) {
            sleeper.wake();
        }
        return true;
    }

    /** Takes back a job that has not started. */
    synchronized void withdraw(WorkerJob job) {
        if (waiting.remove(job)) {
            counts.skipped.increment();
            left(job);
        }
    }

    /** The next job that is still wanted. If there is none, the next one will wake the scheduler. */
    synchronized @Nullable WorkerJob take(Scheduler taker) {
        for (WorkerJob job = waiting.poll(); job != null; job = waiting.poll()) {
            if (job.isWanted()) {
                running.add(job);
                return job;
            }
            counts.skipped.increment();
            left(job);
        }
        idle.push(taker);
        return null;
    }

    /** Follows a {@link #take} that gave nothing, so that new jobs wake a runtime that really is idle. */
    synchronized void stopWaiting(Scheduler taker) {
        idle.remove(taker);
    }

    synchronized void finished(WorkerJob job) {
        running.remove(job);
        counts.completed.increment();
        left(job);
    }

    private void left(WorkerJob job) {
        if (job.isEvent()) {
            events--;
        }
        if (job.delaysShutdown()) {
            backlog.remove();
        }
    }

    /** Refuses further jobs, and gives those that have not finished. */
    synchronized List<WorkerJob> close() {
        closed = true;
        idle.forEach(Scheduler::wake);
        List<WorkerJob> unfinished = new ArrayList<>(running);
        unfinished.addAll(waiting);
        return unfinished;
    }

    /** Closes the queue, and takes out the jobs that have not started. */
    synchronized List<WorkerJob> abandon() {
        close();
        List<WorkerJob> abandoned = List.copyOf(waiting);
        waiting.clear();
        abandoned.forEach(this::left);
        return abandoned;
    }

    synchronized boolean isDrained() {
        return closed && waiting.isEmpty();
    }

    synchronized int waitingCount() {
        return waiting.size();
    }
}
