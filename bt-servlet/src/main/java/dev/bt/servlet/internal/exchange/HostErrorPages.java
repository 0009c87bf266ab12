package dev.bt.servlet.internal.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bt.servlet.internal.answer.Answer;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Hands a script's failure to the error pages of the host. Without any, a container's own page would only tell its version. */
public final class HostErrorPages {
    private record Due(int status, String message) {}

    private static final String DUE = HostErrorPages.class.getName();

    /** The getters that lead from the servlet context to the error pages, in Jetty and in Undertow. */
    private static final List<List<String>> WAYS = List.of(
            List.of("getContextHandler", "getErrorHandler", "getErrorPages"),
            List.of("getDeployment", "getDeploymentInfo", "getErrorPages"));

    private HostErrorPages() {}

    /** The servlet API cannot tell, so any other container is known to have some only by its {@code web.xml}. */
    public static boolean existIn(ServletContext context) throws IOException {
        TomcatContext tomcat = TomcatContext.behind(context);
        if (tomcat != null) {
            return tomcat.hasErrorPages();
        }
        try (InputStream descriptor = context.getResourceAsStream("/WEB-INF/web.xml")) {
            return WAYS.stream().anyMatch(way -> leadsToPages(context, way))
                    || (descriptor != null && new String(descriptor.readAllBytes(), UTF_8).contains("error-page>"));
        }
    }

    private static boolean leadsToPages(Object start, List<String> getters) {
        try {
            Object found = start;
            for (int i = 0; found != null && i < getters.size(); i++) {
                found = found.getClass().getMethod(getters.get(i)).invoke(found);
            }
            return found instanceof Map<?, ?> pages
                    ? !pages.isEmpty()
                    : found instanceof List<?> list && !list.isEmpty();
        } catch (ReflectiveOperationException anotherContainer) {
            return false;
        }
    }

    /** Tells whether it has sent the answer. An error page that fails cannot go to an error page. */
    static boolean send(Answer answer, HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean isSent = answer.isLeftToHost()
                && request.getAttribute(RequestDispatcher.ERROR_STATUS_CODE) == null
                && !response.isCommitted();
        if (isSent) {
            response.sendError(answer.status(), messageOf(answer));
        }
        return isSent;
    }

    /** Ends an async request with one more dispatch, since not every container looks for an error page without one. */
    static void dispatch(Answer answer, AsyncContext async) {
        async.getRequest().setAttribute(DUE, new Due(answer.status(), messageOf(answer)));
        async.dispatch();
    }

    /** Completes what {@link #dispatch} began, and tells whether this is that dispatch. */
    public static boolean sendIfDue(HttpServletRequest request, HttpServletResponse response) throws IOException {
        if (request.getDispatcherType() == DispatcherType.ASYNC && request.getAttribute(DUE) instanceof Due due) {
            request.removeAttribute(DUE);
            response.sendError(due.status, due.message);
            return true;
        }
        return false;
    }

    private static String messageOf(Answer answer) {
        return String.valueOf(answer.failureMessage()).strip().replace("\n", ". ");
    }
}
