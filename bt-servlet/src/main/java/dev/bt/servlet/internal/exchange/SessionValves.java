package dev.bt.servlet.internal.exchange;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletRequest;

/**
 * Tomcat copies a session to its cluster or store in a valve, as a dispatch returns. A script changes the session after
 * that, so its request ends with one more dispatch, in which nothing runs but the valves.
 */
public final class SessionValves {
    private static final String PASSING = SessionValves.class.getName();

    private SessionValves() {}

    /** Ends an answered request in place of {@link AsyncContext#complete}. */
    static void pass(AsyncContext async) {
        async.getRequest().setAttribute(PASSING, true);
        async.dispatch();
    }

    public static boolean isPassing(ServletRequest request) {
        return request.getDispatcherType() == DispatcherType.ASYNC && request.getAttribute(PASSING) != null;
    }
}
