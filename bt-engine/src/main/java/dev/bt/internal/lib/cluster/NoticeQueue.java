package dev.bt.internal.lib.cluster;

import dev.bt.spi.Deadline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The notices that wait to be sent. It is bounded, and what it loses it turns into a warning for the other nodes. */
final class NoticeQueue {
    private static final long MOST_BYTES =
            Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final int BYTES_PER_NOTICE = 100;
    private static final int MOST_LOSSES = 1000;

    /** Each stands for notices that were lost, so it goes before those that came later. */
    private final Map<String, Notice> losses = new LinkedHashMap<>();

    private final List<Notice> waiting = new ArrayList<>();
    private long bytes;
    private boolean hasLostTrack;
    private boolean isClosed;

    synchronized void add(Notice notice) {
        if (bytes > MOST_BYTES) {
            lose(List.of());
        }
        waiting.add(notice);
        bytes += BYTES_PER_NOTICE + notice.name().length() + notice.value().length;
        notifyAll();
    }

    /** Gives up notices that may not have arrived, and all that wait behind them. */
    synchronized void lose(List<Notice> unsent) {
        for (Notice notice : Stream.concat(unsent.stream(), waiting.stream()).toList()) {
            hasLostTrack |= notice.kind() == Notice.Kind.LOST_ALL || losses.size() >= MOST_LOSSES;
            if (!hasLostTrack && notice.kind() != Notice.Kind.HEARTBEAT) {
                Notice loss = notice.ifLost();
                losses.put(loss.kind() + loss.name(), loss);
            }
        }
        waiting.clear();
        bytes = 0;
    }

    /** All that is to be sent. After that long it is a heartbeat, and once closed it may be nothing. */
    synchronized List<Notice> take(long millis) throws InterruptedException {
        Deadline patience = Deadline.after(millis);
        while (waiting.isEmpty() && losses.isEmpty() && !hasLostTrack && !isClosed && patience.remainingMillis() > 0) {
            wait(Math.max(1, patience.remainingMillis()));
        }
        List<Notice> due =
                new ArrayList<>(hasLostTrack ? List.of(new Notice(Notice.Kind.LOST_ALL, "")) : losses.values());
        due.addAll(waiting);
        losses.clear();
        waiting.clear();
        bytes = 0;
        hasLostTrack = false;
        return due.isEmpty() && !isClosed ? List.of(new Notice(Notice.Kind.HEARTBEAT, "")) : due;
    }

    synchronized void close() {
        isClosed = true;
        notifyAll();
    }
}
