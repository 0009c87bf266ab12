package dev.bt.servlet.internal.host;

import dev.bt.engine.HostContext;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A framework that runs the webapp, such as Spring Boot. Each default is what holds without one. */
public interface Framework {
    /** The context attribute that holds it. */
    String ATTRIBUTE = Framework.class.getName();

    Framework NONE = new Framework() {};

    /** What is left of start-up once the host is ready. */
    interface Completion {
        void run() throws ServletException;
    }

    /** The framework's own state for one request. */
    interface RequestState {
        RequestState NONE = new RequestState() {};

        /** Puts it in place on the script's thread. The request that it is given is safe to use at any time. */
        default HostContext.Scope restore(Supplier<HttpServletRequest> request) {
            return () -> {};
        }

        /** Tells metrics which script or route has the request. The last name counts. */
        default void nameRoute(String route) {}
    }

    static Framework of(ServletContext context) {
        return context.getAttribute(ATTRIBUTE) instanceof Framework framework ? framework : NONE;
    }

    /** BT's settings, by their own names. */
    default Map<String, String> settings() {
        return Map.of();
    }

    /** Classes with {@code @Builtin} members. */
    default List<Class<?>> functions() {
        return List.of();
    }

    /** The real paths of the folders whose files it sends to anyone who asks. */
    default List<Path> staticFolders() throws IOException {
        return List.of();
    }

    /** A setting of the application. */
    default @Nullable String property(String name) {
        return null;
    }

    /** Adds its own offers and then completes start-up, now or as soon as the application's objects exist. */
    default void whenReady(HostOffers offers, Completion completion) throws ServletException {
        completion.run();
    }

    /** Called on the container's thread. */
    default RequestState capture(HttpServletRequest request) {
        return RequestState.NONE;
    }

    /** Whether the current thread has opened something that a script needs, and closes it when our servlet returns. */
    default boolean needsCallerToWait() {
        return false;
    }

    /** The status for a page that failed with this exception of the host's code. */
    default int statusOf(Throwable failure) {
        return HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
    }
}
