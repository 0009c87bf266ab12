package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Events;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.limit.ExpiryQueue;
import dev.bt.servlet.internal.limit.LastingConnections;
import dev.bt.servlet.internal.limit.Refusal;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes an answer, or a stream of events, as fast as the client takes it and never waits for the client. */
final class Sender implements WriteListener, AsyncExchange.Phase, LastingConnections.Connection {
    private final AsyncExchange exchange;
    private final ServletOutputStream out;
    private final ExpiryQueue.Entry silence;
    private final AtomicBoolean wakePending = new AtomicBoolean();
    private @Nullable EventWriter eventWriter;
    private volatile @Nullable Thread starter;
    private boolean owesFirstTurn;
    private Answer answer;
    private boolean headApplied;
    private boolean isLasting;
    private boolean isDropped;

    Sender(AsyncExchange exchange, ServletOutputStream out, Answer answer) {
        this.exchange = exchange;
        this.out = out;
        this.answer = answer;
        this.silence = new ExpiryQueue.Entry(this::dropClient);
        exchange.services.transfers().start(silence);
    }

    /**
     * Tomcat makes the first call on this very thread. If the request ended inside that call, the thread would go on to
     * serve the connection's next request, though it is a worker. So that turn is taken afterwards.
     */
    void start() {
        starter = Thread.currentThread();
        out.setWriteListener(this);
        starter = null;
        if (owesFirstTurn) {
            takeTurnUncalled();
        }
    }

    @Override
    public void onWritePossible() throws IOException {
        if (starter == Thread.currentThread()) {
            owesFirstTurn = true;
            return;
        }
        try {
            takeTurn();
        } catch (IOException | RuntimeException e) {
            exchange.fail(e);
            // This closes the connection, on which the next answer would pass for the rest of this one.
            throw e;
        }
    }

    /** A turn outside any call of the container. */
    private void takeTurnUncalled() {
        try {
            takeTurn();
        } catch (IOException | RuntimeException e) {
            exchange.abort(e);
        }
    }

    private void takeTurn() throws IOException {
        Progress progress = Progress.WROTE;
        for (int i = 0; i < Progress.WRITES_PER_TURN && progress == Progress.WROTE; i++) {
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
            if (eventWriter != null) {
                return eventWriter.writeNext(out);
            }
            Events events = answer.events();
            return events == null ? writeContent() : handOver(events);
        }
    }

    private void applyHead() {
        headApplied = true;
        if (answer.events() != null) {
            takeLastingPlace();
        }
        answer = answer.withSessionSaved(exchange.request);
        answer.applyHead(exchange.response);
        Events events = answer.events();
        if (events == null) {
            if (answer.mayHaveBody()) {
                exchange.response.setContentLengthLong(answer.content().length());
            }
        } else if (canHandOver()) {
            // This also keeps the server from announcing chunks.
            exchange.response.setHeader("Connection", "close");
        } else {
            eventWriter = new EventWriter(exchange.services, events, silence, this::wake);
        }
    }

    private void takeLastingPlace() {
        try {
            exchange.services.traffic().lasting().add(this);
            isLasting = true;
        } catch (Refusal refusal) {
            answer.close();
            answer = Answer.of(refusal);
            answer.add(new Header("Connection", "close"));
        }
    }

    /** A host's wrapper may want to see or change the bytes. */
    private boolean canHandOver() {
        return exchange.services.container().handsOverConnections()
                && !(exchange.response instanceof ServletResponseWrapper);
    }

    private Progress handOver(Events events) throws IOException {
        out.flush();
        Handover handover = (Handover) exchange.request.getAttribute(Handover.ATTRIBUTE);
        handover.giveConnectionTo(new BareEventStream(exchange.services, events, this));
        answer = new Answer();
        return Progress.DONE;
    }

    private Progress writeContent() throws IOException {
        if (!answer.content().hasMore()) {
            return Progress.DONE;
        }
        answer.content().writeNext(out);
        exchange.services.transfers().start(silence);
        return Progress.WROTE;
    }

    /**
     * Tomcat goes on with a pending write when the request is completed. If the client then reads, the connection is
     * kept, and if it vanishes, the request is recycled by force and no listener is told. So only the answer is freed
     * now, and the request ends at the next listener call: when the client reads, vanishes or meets Tomcat's timeout.
     */
    private void dropClient() {
        if (!exchange.services.container().hasMovableTimeouts()
                || exchange.services.pool().isClosed()) {
            exchange.complete();
            return;
        }
        synchronized (exchange) {
            isDropped = true;
            release();
        }
    }

    @Override
    public void hangUp() {
        exchange.complete();
    }

    private void wake() {
        if (wakePending.compareAndSet(false, true)) {
            exchange.onContainerThread(() -> {
                wakePending.set(false);
                takeTurnUncalled();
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
        if (eventWriter != null) {
            eventWriter.stop();
        }
        if (isLasting) {
            exchange.services.traffic().lasting().remove(this);
        }
        answer.close();
    }
}
