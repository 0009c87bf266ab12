package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Incident;
import dev.bt.servlet.internal.answer.Upgrade;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Job;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.route.Route;
import dev.bt.spi.value.Fault;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** An exchange whose container thread waits for the pool: an include, an error dispatch, a non-async chain or a WebSocket's handshake. */
final class BlockingExchange extends Exchange {
    private static final int HANDSHAKE_WAIT_SECONDS = 2;

    /** Errands for the waiting thread, and at last the answer. */
    private final BlockingQueue<Object> mailbox = new LinkedBlockingQueue<>();

    BlockingExchange(
            ExchangeServices services,
            HttpServletRequest request,
            HttpServletResponse response,
            Route route,
            boolean isNotFound) {
        super(services, request, response, route, isNotFound);
    }

    void serve() throws IOException, ServletException {
        services.traffic().requests.add();
        try {
            runAndSend();
        } finally {
            services.traffic().requests.remove();
        }
    }

    /** Containers upgrade only on the thread that they called us on, so only some of their threads may wait here. */
    void serveHandshake() throws IOException, ServletException {
        if (intake() != null) {
            // A slow one would hold this thread, and one of the few places, for as long as the client likes.
            throw Refusal.malformed("A WebSocket handshake may not have a body");
        }
        Semaphore places = services.traffic().handshakes;
        try {
            if (!places.tryAcquire(HANDSHAKE_WAIT_SECONDS, TimeUnit.SECONDS)) {
                throw new Refusal(503, "Too many WebSockets are being opened at once");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Refusal.stopping();
        }
        try {
            serve();
        } finally {
            places.release();
        }
    }

    private void runAndSend() throws IOException, ServletException {
        Job job = newJob(body(), mailbox::add);
        job.submit();
        try {
            Object mail = mailbox.take();
            for (; mail instanceof Runnable errand; mail = mailbox.take()) {
                errand.run();
            }
            send((Answer) mail, request, response);
        } catch (InterruptedException e) {
            job.cancel();
            Thread.currentThread().interrupt();
            throw Refusal.stopping();
        }
    }

    private Body body() throws IOException {
        Intake intake = intake();
        try {
            return intake == null ? Body.NONE : intake.read();
        } catch (Refusal refusal) {
            if (needsErrorPage(refusal)) {
                return Body.refused(refusal);
            }
            throw refusal;
        }
    }

    @Override
    void borrowRequest(Runnable errand) {
        mailbox.add(errand);
    }

    static void send(Answer made, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try (Answer answer = sendable(made, request)) {
            if (request.getDispatcherType() == DispatcherType.INCLUDE) {
                include(answer, response);
                return;
            }
            Upgrade upgrade = answer.upgrade();
            if (upgrade != null) {
                answer.applyHead(response);
                upgrade.perform(request, response);
                return;
            }
            if (HostErrorPages.send(answer, request, response)) {
                return;
            }
            OutputStream out = streamOf(response);
            answer.applyHead(response);
            if (out != null && answer.mayHaveBody()) {
                response.setContentLengthLong(answer.content().length());
            }
            if (!sendsBody(answer, request.getMethod())) {
                return;
            }
            if (out != null) {
                answer.content().writeRest(out);
            } else {
                // The writer's encoding was fixed when it was taken, and only a reset frees the response of it.
                restart(response);
                answer.applyHead(response);
                answer.content().writeRest(response.getOutputStream());
            }
        }
    }

    private static Answer sendable(Answer answer, HttpServletRequest request) {
        if (answer.upgrade() != null && !ownsStreams(request)) {
            Fault fault = new Fault("web.socket() cannot work in an include or error dispatch");
            return Incident.logged(request.getRequestURI(), fault).plainAnswer();
        }
        if (answer.events() == null) {
            return answer.withSessionSaved(request);
        }
        answer.close();
        Fault fault = new Fault("web.stream() cannot work in an include or error dispatch, or behind a filter or"
                + " servlet that lacks async support");
        return Incident.logged(request.getRequestURI(), fault).plainAnswer();
    }

    private static void restart(HttpServletResponse response) {
        Map<String, List<String>> headers = new LinkedHashMap<>();
        response.getHeaderNames().forEach(name -> headers.put(name, List.copyOf(response.getHeaders(name))));
        int status = response.getStatus();
        response.reset();
        response.setStatus(status);
        headers.forEach((name, values) -> {
            for (int i = 0; i < values.size(); i++) {
                if (i == 0) {
                    response.setHeader(name, values.get(i));
                } else {
                    response.addHeader(name, values.get(i));
                }
            }
        });
    }

    /** An include cannot set a status, so its failure has to become the including page's. */
    private static void include(Answer answer, HttpServletResponse response) throws IOException, ServletException {
        if (answer.failureMessage() != null) {
            throw new ServletException(answer.failureMessage());
        }
        Writer page;
        try {
            page = response.getWriter();
        } catch (IllegalStateException streamTaken) {
            answer.content().writeRest(response.getOutputStream());
            return;
        }
        answer.content().writeRest(page);
    }
}
