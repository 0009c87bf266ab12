package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.exchange.ExchangeState.Move;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Job;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.route.Route;
import dev.bt.spi.EngineSettings;
import dev.bt.spi.ScriptRuntime;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An exchange that holds no container thread while it waits.
 *
 * <p>A container recycles the request and response when the exchange ends, so a late touch would reach another
 * visitor's. Every touch after {@link #start} therefore holds this object's monitor and first checks the {@link ExchangeState}. The
 * container calls us with locks of its own held, so calls that take those locks are made outside the monitor.
 */
final class AsyncExchange extends Exchange implements AsyncListener {
    /** Later than our own timer even on a busy machine, and than the clean-up that follows it. */
    private static final long BACKSTOP_DELAY_MILLIS = 1000;

    /** What runs during a state. It is released when the state is left, however that happens. */
    interface Phase {
        void release();
    }

    private final AsyncContext async;
    private final long startNanos = System.nanoTime();
    private ExchangeState state = ExchangeState.OPEN;
    private @Nullable Phase phase;
    private volatile @Nullable Job job;
    private volatile boolean isBorrowed;
    private volatile boolean passesValves;

    AsyncExchange(
            ExchangeServices services,
            HttpServletRequest request,
            HttpServletResponse response,
            Route route,
            boolean isNotFound) {
        super(services, request, response, route, isNotFound);
        async = request.startAsync(request, response);
        services.traffic().requests.add();
    }

    void start() {
        async.setTimeout(0);
        async.addListener(this);
        try {
            Intake intake = intake();
            if (intake == null) {
                submit(Body.NONE);
            } else {
                receive(intake);
            }
        } catch (Refusal refusal) {
            refuseBody(refusal, this::answer);
        } catch (IOException | RuntimeException e) {
            answer(Incident.logged("reading " + request.getRequestURI(), e).plainAnswer());
        }
    }

    private void receive(Intake intake) throws IOException {
        ServletInputStream arriving = intake.arriving();
        if (arriving == null) {
            submit(intake.read());
            return;
        }
        BodyReader reader = new BodyReader(this, intake, arriving);
        BodyReader stalled;
        synchronized (this) {
            if (!move(Move.RECEIVE, reader)) {
                reader.release();
                return;
            }
            stalled = services.traffic().arriving.add(reader);
        }
        if (stalled != null) {
            stalled.refuse(new Refusal(503, "Too many request bodies are arriving at once"));
        }
        reader.start();
    }

    void submit(Body body) {
        if (!run(newJob(body, this::answer))) {
            body.close();
        }
    }

    /** Gives the waiter the answer to a body that is not taken in. */
    void refuseBody(Refusal refusal, Consumer<Answer> waiter) {
        if (needsErrorPage(refusal)) {
            run(newJob(Body.refused(refusal), waiter));
        } else {
            waiter.accept(Answer.of(refusal));
        }
    }

    /** Queues the job, unless the exchange has been answered or has ended meanwhile. */
    boolean run(Job submitted) {
        synchronized (this) {
            if (!move(Move.RUN, null)) {
                return false;
            }
            job = submitted;
            if (services.container().hasMovableTimeouts()) {
                long elapsed = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
                async.setTimeout(elapsed
                        + services.siteContext().settings().number(EngineSettings.IO_TIMEOUT_MS)
                        + BACKSTOP_DELAY_MILLIS);
            }
        }
        submitted.submit();
        return true;
    }

    /** Sends the answer if it is the first, from any thread and without waiting for the client. */
    void answer(Answer answer) {
        if (isBorrowed) {
            try {
                // The host's code may be slow, and the timer thread must not wait for it.
                services.requestReaders().execute(() -> send(answer));
            } catch (RejectedExecutionException undeployed) {
                send(answer);
            }
        } else {
            send(answer);
        }
    }

    private void send(Answer answer) {
        try {
            Sender sender;
            synchronized (this) {
                if (!move(Move.ANSWER, null)) {
                    answer.close();
                    return;
                }
                passesValves = services.container().hasSessionValves() && answer.changesSession();
                sender = answer.isLeftToHost() ? null : begin(answer);
            }
            if (answer.isLeftToHost()) {
                answer.close();
                complete(() -> HostErrorPages.dispatch(answer, async));
            } else if (sender == null) {
                finish();
            } else {
                sender.start();
            }
        } catch (IOException | RuntimeException e) {
            answer.close();
            fail(e);
        }
    }

    /** Gives what will send the answer, or null if it is in the container's buffer already. */
    private @Nullable Sender begin(Answer made) throws IOException {
        ServletOutputStream out = response.getOutputStream();
        // A wrapper's filter may still be setting headers on its way out. A write listener is called after that.
        if (made.events() != null || !made.content().isSmall() || response instanceof ServletResponseWrapper) {
            if (services.container().hasMovableTimeouts()) {
                async.setTimeout(0);
            }
            Sender sender = new Sender(this, out, made);
            move(Move.SEND, sender);
            return sender;
        }
        try (Answer answer = made.withSessionSaved(request)) {
            answer.applyHead(response);
            // With a length set, Jetty would send at once and could block. The container counts the bytes itself.
            if (sendsBody(answer, snapshot.method)) {
                if (response.getBufferSize() <= answer.content().length()) {
                    response.setBufferSize((int) answer.content().length() + 1);
                }
                answer.content().writeRest(out);
            } else if (answer.mayHaveBody()) {
                response.setContentLengthLong(answer.content().length());
            }
        }
        return null;
    }

    /** The only place where the state changes. The caller holds the monitor. False means that it has lost a race. */
    private boolean move(Move move, @Nullable Phase next) {
        ExchangeState reached = state.after(move);
        if (reached == null) {
            return false;
        }
        Phase ended = phase;
        state = reached;
        phase = next;
        if (ended != null) {
            ended.release();
        }
        return true;
    }

    /** Releases the reader, and tells whether it was still receiving. */
    synchronized boolean stopReceiving() {
        return move(Move.STOP_RECEIVING, null);
    }

    /** Whether the phase may touch the request and response. The caller holds the monitor while it does. */
    synchronized boolean isIn(Phase asking) {
        return phase == asking;
    }

    /** Has a container thread run the action, unless the exchange is over. */
    void onContainerThread(Runnable action) {
        try {
            async.start(action);
        } catch (IllegalStateException | RejectedExecutionException over) {
            complete();
        }
    }

    @Override
    void borrowRequest(Runnable errand) {
        services.requestReaders().execute(() -> {
            synchronized (this) {
                if (state == ExchangeState.RUNNING) {
                    isBorrowed = true;
                    errand.run();
                    isBorrowed = false;
                }
            }
        });
    }

    /** Ends the exchange after a failed read or write, which mostly means that the client has gone. */
    void fail(Throwable cause) {
        logCutShort(cause);
        complete();
    }

    /** As {@link #fail}, for a thread that cannot have the connection closed by throwing to the container. */
    void abort(Throwable cause) {
        logCutShort(cause);
        if (services.container().hasMovableTimeouts()) {
            leaveToTimeout();
        } else {
            complete();
        }
    }

    /** Tomcat closes the connection of a request whose timeout nobody handles. */
    private void leaveToTimeout() {
        if (end()) {
            try {
                async.setTimeout(1);
            } catch (IllegalStateException e) {
                logEnded(e);
            }
        }
    }

    static void logCutShort(Throwable cause) {
        ScriptRuntime.log().log(
                cause instanceof IOException ? Level.DEBUG : Level.WARNING, "A response was cut short", cause);
    }

    private static void logEnded(IllegalStateException refusal) {
        ScriptRuntime.log().log(Level.DEBUG, "The container has already ended a request", refusal);
    }

    /** Ends the exchange after its whole answer has been written. */
    void finish() {
        complete(passesValves ? () -> SessionValves.pass(async) : async::complete);
    }

    void complete() {
        complete(async::complete);
    }

    private void complete(Runnable ending) {
        if (end()) {
            try {
                ending.run();
            } catch (IllegalStateException e) {
                logEnded(e);
            }
        }
    }

    /** Frees everything, and tells whether this call did so. Jetty reports no completion after an aborted write. */
    private boolean end() {
        Job abandoned;
        synchronized (this) {
            abandoned = state == ExchangeState.RUNNING ? job : null;
            if (!move(Move.END, null)) {
                return false;
            }
        }
        services.traffic().requests.remove();
        if (abandoned != null) {
            abandoned.cancel();
        }
        return true;
    }

    @Override
    public void onTimeout(AsyncEvent event) {
        Job late = job;
        if (late != null) {
            try {
                answerAtOnce(late.expiryAnswer());
            } catch (IOException | RuntimeException e) {
                fail(e);
            }
            late.expireNow();
        }
        complete();
    }

    /** Goes before any answer that is still on its way, since the container ends the request when its timeout returns. */
    private synchronized void answerAtOnce(Answer answer) throws IOException {
        boolean isSending = state == ExchangeState.SENDING;
        if ((isSending && response.isCommitted()) || !move(isSending ? Move.REPLACE_ANSWER : Move.ANSWER, null)) {
            return;
        }
        response.resetBuffer();
        answer.applyHead(response);
        ServletOutputStream out = response.getOutputStream();
        boolean canWrite = !isSending || out.isReady();
        response.setContentLengthLong(canWrite ? answer.content().length() : 0);
        if (canWrite && sendsBody(answer, snapshot.method)) {
            answer.content().writeRest(out);
        }
    }

    @Override
    public void onError(AsyncEvent event) {
        complete();
    }

    @Override
    public void onComplete(AsyncEvent event) {
        end();
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}
}
