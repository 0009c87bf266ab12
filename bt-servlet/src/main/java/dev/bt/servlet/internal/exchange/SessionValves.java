package dev.bt.servlet.internal.exchange;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRequest;

/**
 * Tomcat copies a session to its cluster or store in a valve, as a dispatch returns. A script changes the session after
 * that, so its request ends with one more dispatch, in which nothing runs but the valves.
 */
public final class SessionValves {
    private static final String PASSING = SessionValves.class.getName();

    private SessionValves() {}

    /** Whether this is Tomcat with another session manager than its plain one. The servlet API cannot tell. */
    public static boolean mayExistIn(ServletContext context) {
        Object resources = context.getAttribute("org.apache.catalina.resources");
        if (resources == null) {
            return false;
        }
        try {
            Object webapp = resources.getClass().getMethod("getContext").invoke(resources);
            Object manager = webapp.getClass().getMethod("getManager").invoke(webapp);
            return !manager.getClass().getName().equals("org.apache.catalina.session.StandardManager");
        } catch (ReflectiveOperationException unknown) {
            return true;
        }
    }

    /** Ends an answered request in place of {@link AsyncContext#complete}. */
    static void pass(AsyncContext async) {
        async.getRequest().setAttribute(PASSING, true);
        async.dispatch();
    }

    public static boolean isPassing(ServletRequest request) {
        return request.getDispatcherType() == DispatcherType.ASYNC && request.getAttribute(PASSING) != null;
    }
}
