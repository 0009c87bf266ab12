package dev.bt.servlet.internal.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/** Writes an answer, or a stream of events, as fast as the client takes it and never waits for the client. */
final class Sender implements WriteListener, AsyncExchange.Phase {
    private static final byte[] HEARTBEAT = ":\n\n".getBytes(UTF_8);

    /** Writes in a row before the thread turns to other requests. */
    private static final int TURN = 256;

    private enum Progress {
        WROTE,
        WAITS,
        DONE
    }

    private final AsyncExchange exchange;
    private final ServletOutputStream out;
    private final ExpiryQueue.Entry silence;
    private final ExpiryQueue.Entry heartbeat = new ExpiryQueue.Entry(this::beat);
    private final AtomicBoolean wakePending = new AtomicBoolean();
    private volatile boolean heartbeatDue;
    private Answer answer;
    private boolean headApplied;
    private boolean needsFlush;
    private boolean isDropped;

    Sender(AsyncExchange exchange, ServletOutputStream out, Answer answer) {
        this.exchange = exchange;
        this.out = out;
        this.answer = answer;
        this.silence = new ExpiryQueue.Entry(this::dropClient);
        exchange.services.transfers().start(silence);
    }

    void start() {
        out.setWriteListener(this);
    }

    @Override
    public void onWritePossible() throws IOException {
        try {
            takeTurn();
        } catch (IOException | RuntimeException e) {
            exchange.fail(e);
            // This closes the connection, on which the next answer would pass for the rest of this one.
            throw e;
        }
    }

    private void takeTurn() throws IOException {
        Progress progress = Progress.WROTE;
        for (int i = 0; i < TURN && progress == Progress.WROTE; i++) {
            progress = step();
        }
        if (progress == Progress.DONE) {
            exchange.finish();
        } else if (progress == Progress.WROTE) {
            wake();
        }
    }

    private Progress step() throws IOException {
        synchronized (exchange) {
            if (!exchange.isIn(this) || !out.isReady()) {
                return Progress.WAITS;
            }
            if (isDropped) {
                throw new IOException("the client was silent for too long");
            }
            if (!headApplied) {
                applyHead();
            }
            if (!Exchange.sendsBody(answer, exchange.snapshot.method)) {
                return Progress.DONE;
            }
            Events events = answer.events();
            Progress progress = events == null ? writeContent() : writeEvent(events);
            if (progress == Progress.WROTE) {
                exchange.services.transfers().start(silence);
            }
            return progress;
        }
    }

    private void applyHead() {
        headApplied = true;
        answer = answer.withSessionSaved(exchange.request);
        answer.applyHead(exchange.response);
        Events events = answer.events();
        if (events != null) {
            needsFlush = true;
            events.onNews(this::wake);
        } else if (answer.mayHaveBody()) {
            exchange.response.setContentLengthLong(answer.content().length());
        }
    }

    private Progress writeContent() throws IOException {
        if (!answer.content().hasMore()) {
            return Progress.DONE;
        }
        answer.content().writeNext(out);
        return Progress.WROTE;
    }

    private Progress writeEvent(Events events) throws IOException {
        byte[] event = events.poll();
        if (event != null || heartbeatDue) {
            heartbeatDue = false;
            out.write(event == null ? HEARTBEAT : event);
            needsFlush = true;
        } else if (needsFlush) {
            needsFlush = false;
            out.flush();
            exchange.services.heartbeats().start(heartbeat);
        } else {
            // The client has taken everything, so this silence is not its fault.
            exchange.services.transfers().stop(silence);
            return events.isOver() ? Progress.DONE : Progress.WAITS;
        }
        return Progress.WROTE;
    }

    /**
     * Tomcat goes on with a pending write when the request is completed. If the client then reads, the connection is
     * kept, and if it vanishes, the request is recycled by force and no listener is told. So only the answer is freed
     * now, and the request ends at the next listener call: when the client reads, vanishes or meets Tomcat's timeout.
     */
    private void dropClient() {
        if (!exchange.services.isTomcat() || exchange.services.pool().isClosed()) {
            exchange.complete();
            return;
        }
        synchronized (exchange) {
            isDropped = true;
            release();
        }
    }

    /** Only a write shows that a client has gone. */
    private void beat() {
        if (exchange.services.pool().isClosed()) {
            exchange.complete();
        } else {
            heartbeatDue = true;
            wake();
        }
    }

    private void wake() {
        if (wakePending.compareAndSet(false, true)) {
            exchange.onContainerThread(() -> {
                wakePending.set(false);
                try {
                    takeTurn();
                } catch (IOException | RuntimeException e) {
                    exchange.abort(e);
                }
            });
        }
    }

    @Override
    public void onError(Throwable cause) {
        exchange.fail(cause instanceof IOException ? cause : new IOException(cause));
    }

    @Override
    public void release() {
        exchange.services.transfers().stop(silence);
        exchange.services.heartbeats().stop(heartbeat);
        answer.close();
    }
}
