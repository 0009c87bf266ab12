package dev.bt.servlet.internal.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import java.io.IOException;
import java.io.OutputStream;

/** Puts a stream's events on the wire, with a comment after each pause, since only a write shows that a client has gone. */
final class EventWriter {
    private static final byte[] HEARTBEAT = ":\n\n".getBytes(UTF_8);

    private final ExchangeServices services;
    private final Events events;
    private final ExpiryQueue.Entry silence;
    private final ExpiryQueue.Entry heartbeat;
    private volatile boolean heartbeatDue;
    private boolean needsFlush = true;

    /** @param wake is called, on any thread, when there is something to write */
    EventWriter(ExchangeServices services, Events events, ExpiryQueue.Entry silence, Runnable wake) {
        this.services = services;
        this.events = events;
        this.silence = silence;
        this.heartbeat = new ExpiryQueue.Entry(() -> {
            heartbeatDue = true;
            wake.run();
        });
        events.onNews(wake);
    }

    /** Makes at most one write to a stream that is ready. */
    Progress writeNext(OutputStream out) throws IOException {
        byte[] event = events.poll();
        if (event != null || heartbeatDue) {
            heartbeatDue = false;
            out.write(event == null ? HEARTBEAT : event);
            needsFlush = true;
        } else if (needsFlush) {
            needsFlush = false;
            out.flush();
            services.heartbeats().start(heartbeat);
        } else {
            // The client has taken everything, so this silence is not its fault.
            services.transfers().stop(silence);
            return events.isOver() ? Progress.DONE : Progress.WAITS;
        }
        services.transfers().start(silence);
        return Progress.WROTE;
    }

    void stop() {
        services.heartbeats().stop(heartbeat);
    }
}
