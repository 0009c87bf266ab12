package dev.bt.servlet.internal.exchange;

import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.host.RequestContext;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.pool.Job;
import dev.bt.servlet.internal.request.Body;
import dev.bt.servlet.internal.request.Snapshot;
import dev.bt.servlet.internal.route.Route;
import dev.bt.servlet.internal.script.LiveRequest;
import dev.bt.servlet.internal.script.Visit;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.servlet.internal.socket.Handshake;
import dev.bt.spi.Deadline;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One request from its snapshot to its answer. */
public abstract class Exchange implements LiveRequest {
    final ExchangeServices services;
    final HttpServletRequest request;
    final HttpServletResponse response;

    final Snapshot snapshot;
    private final RequestContext context;
    private final Route route;
    private final boolean isNotFound;

    Exchange(
            ExchangeServices services,
            HttpServletRequest request,
            HttpServletResponse response,
            Route route,
            boolean isNotFound) {
        this.services = services;
        this.request = request;
        this.response = response;
        this.snapshot = new Snapshot(request, services.siteContext().settings());
        this.context = services.siteContext().application().capture(request);
        this.route = route;
        this.isNotFound = isNotFound;
    }

    /**
     * Has the pool answer a request. The calling thread waits only where the container cannot do without it.
     *
     * @param isNotFound whether the route is the error page of a path that leads nowhere
     */
    public static void serve(
            ExchangeServices services,
            HttpServletRequest request,
            HttpServletResponse response,
            Route route,
            boolean isNotFound)
            throws IOException, ServletException {
        try {
            if (services.traffic().isStopping() && request.getDispatcherType() == DispatcherType.REQUEST) {
                throw Refusal.stopping();
            }
            if (Handshake.isAsked(request)) {
                new BlockingExchange(services, request, response, route, isNotFound).serveHandshake();
            } else if (canGoAsync(request, response)
                    && !services.siteContext().application().framework().needsCallerToWait()) {
                new AsyncExchange(services, request, response, route, isNotFound).start();
            } else {
                new BlockingExchange(services, request, response, route, isNotFound).serve();
            }
        } catch (Refusal refusal) {
            refuse(refusal, request, response);
        }
    }

    /** As {@link #serve}, but it returns only when the answer has been written. */
    public static void serveAndWait(
            ExchangeServices services, HttpServletRequest request, HttpServletResponse response, Route route)
            throws IOException, ServletException {
        try {
            new BlockingExchange(services, request, response, route, false).serve();
        } catch (Refusal refusal) {
            refuse(refusal, request, response);
        }
    }

    /** Answers on the calling thread. */
    public static void refuse(Refusal refusal, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        BlockingExchange.send(Answer.of(refusal), request, response);
    }

    /** Includes and error dispatches claim to support it too, but misplace or lose what is written later. */
    private static boolean canGoAsync(HttpServletRequest request, HttpServletResponse response) throws IOException {
        DispatcherType dispatch = request.getDispatcherType();
        if (!request.isAsyncSupported() || request.isAsyncStarted() || !ownsStreams(request)) {
            return false;
        }
        return dispatch == DispatcherType.REQUEST || (!isForwardFromErrorPage(request) && streamOf(response) != null);
    }

    private static boolean isForwardFromErrorPage(HttpServletRequest request) {
        return request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) != null;
    }

    static boolean ownsStreams(HttpServletRequest request) {
        DispatcherType dispatch = request.getDispatcherType();
        return dispatch != DispatcherType.INCLUDE && dispatch != DispatcherType.ERROR;
    }

    /** Null if the host's code has taken the writer. */
    static @Nullable ServletOutputStream streamOf(HttpServletResponse response) throws IOException {
        try {
            return response.getOutputStream();
        } catch (IllegalStateException writerTaken) {
            return null;
        }
    }

    static boolean sendsBody(Answer answer, String method) {
        return answer.mayHaveBody() && !method.equals("HEAD");
    }

    /** Null if there is no body to read. */
    final @Nullable Intake intake() {
        return !isNotFound && Body.isAnnounced(request, snapshot)
                ? new Intake(services.siteContext(), request, snapshot)
                : null;
    }

    /** Whether the answer to a refused body takes a script. */
    final boolean needsErrorPage(Refusal refusal) {
        return refusal.isForErrorPage() && services.siteContext().settings().text(WebSettings.WEB_ERROR_PAGE) != null;
    }

    final Job newJob(Body body, Consumer<Answer> waiter) {
        context.framework().nameRoute(route.name());
        return new Job(
                services.pool(),
                new Visit(services.siteContext(), route, snapshot, body, this, context, isNotFound),
                waiter);
    }

    /** Runs {@code errand} on a thread that may use the request, unless the request is over by then. */
    abstract void borrowRequest(Runnable errand);

    @Override
    public final <T> T ask(Function<HttpServletRequest, T> question, Deadline deadline) {
        CompletableFuture<T> reply = new CompletableFuture<>();
        borrowRequest(() -> reply.completeAsync(() -> question.apply(request), Runnable::run));
        Deadline.Registration registration = deadline.onCancel(() -> reply.cancel(false));
        try (registration;
                Deadline.Wait ignored = deadline.beginWait()) {
            return reply.get();
        } catch (InterruptedException | CancellationException e) {
            throw deadline.interrupted();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        }
    }
}
