package dev.bt.lib.concurrent;

import dev.bt.runtime.Fault;
import dev.bt.runtime.settings.Setting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jobs that the runtimes of one worker share. */
final class JobQueue {
    private final Background background;
    private final int room;
    private final Deque<Job> waiting = new ArrayDeque<>();
    private final List<Job> running = new ArrayList<>();
    private final Deque<Scheduler> idle = new ArrayDeque<>();
    private boolean closed;

    JobQueue(Background background, int runtimes) {
        this.background = background;
        this.room = runtimes + background.platform.settings().number(Setting.TASK_QUEUE);
    }

    /** Adds a job unless the queue is closed, and tells whether it did. */
    boolean add(Job job) {
        Scheduler sleeper;
        synchronized (this) {
            if (closed) {
                return false;
            }
            if (waiting.size() + running.size() >= room) {
                background.jobsRejected.increment();
                throw Fault.limit("The worker's queue is full: "
                        + background.platform.settings().number(Setting.TASK_QUEUE)
                        + " jobs are waiting (BT_TASK_QUEUE)");
            }
            waiting.add(job);
            sleeper = idle.poll();
        }
        if (sleeper != null) {
            sleeper.wake();
        }
        return true;
    }

    /** Takes back a job that has not started. */
    synchronized void withdraw(Job job) {
        if (waiting.remove(job)) {
            background.jobsSkipped.increment();
        }
    }

    /** The next job that is still wanted. If there is none, the next one will wake the scheduler. */
    synchronized @Nullable Job take(Scheduler taker) {
        for (Job job = waiting.poll(); job != null; job = waiting.poll()) {
            if (job.isWanted()) {
                running.add(job);
                return job;
            }
            background.jobsSkipped.increment();
        }
        idle.push(taker);
        return null;
    }

    /** Follows a {@link #take} that gave nothing, so that new jobs wake a runtime that really is idle. */
    synchronized void stopWaiting(Scheduler taker) {
        idle.remove(taker);
    }

    synchronized void finished(Job job) {
        running.remove(job);
        background.jobsCompleted.increment();
    }

    /** Refuses further jobs, and gives those that have not finished. */
    synchronized List<Job> close() {
        closed = true;
        idle.forEach(Scheduler::wake);
        List<Job> unfinished = new ArrayList<>(running);
        unfinished.addAll(waiting);
        return unfinished;
    }

    /** Closes the queue, and takes out the jobs that have not started. */
    synchronized List<Job> abandon() {
        close();
        List<Job> abandoned = List.copyOf(waiting);
        waiting.clear();
        return abandoned;
    }

    synchronized boolean isDrained() {
        return closed && waiting.isEmpty();
    }

    synchronized int waitingCount() {
        return waiting.size();
    }
}
