package dev.bt.servlet.internal.monitor;

import java.util.List;
import java.util.Map;

/** The figures of one webapp, registered as {@code dev.bt:type=Webapp,host=HOST,context=PATH}. */
public interface WebappMXBean {
    int getWorkers();

    int getQueueLimit();

    int getWaitingLimit();

    int getTimeoutMillis();

    int getRunning();

    /** Requests whose script waits for something, or has given way, and so holds no worker. */
    int getWaiting();

    int getQueued();

    long getCompleted();

    /** Requests that found the queue full. */
    long getRejected();

    /** Requests that reached their deadline, in the queue or on a worker. */
    long getTimeouts();

    /** Heap that request and response bodies hold for clients. */
    long getBufferedBytes();

    /** Milliseconds from admission to answer, over the latest requests. */
    Map<String, Double> getLatency();

    /** The counters of the compiled-code caches. */
    Map<String, Long> getCache();

    /** Each request whose script has started, with its age and the line that it has reached. */
    List<String> getRunningScripts();
}
