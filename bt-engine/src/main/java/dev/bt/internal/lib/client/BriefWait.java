package dev.bt.internal.lib.client;

import dev.bt.internal.exec.Run;
import dev.bt.spi.Deadline;

/** A wait that should be over sooner than a worker could be lent and taken back. It is announced only if it lasts. */
final class BriefWait implements Deadline.Wait, CallWatcher.Watched {
    private final Deadline deadline;
    private final CallWatcher watcher;
    private final Deadline.Wait wait;
    private volatile boolean wasSeen;

    BriefWait(Run run) {
        deadline = run.deadline();
        watcher = CallWatcher.of(run);
        watcher.add(this);
        wait = deadline.beginUnannouncedWait();
    }

    @Override
    public void look() {
        if (wasSeen) {
            deadline.announceWait();
            watcher.remove(this);
        }
        wasSeen = true;
    }

    @Override
    public void close() {
        watcher.remove(this);
        wait.close();
    }
}
