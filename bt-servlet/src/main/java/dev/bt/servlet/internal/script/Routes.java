package dev.bt.servlet.internal.script;

import dev.bt.annot.Builtin;
import dev.bt.annot.InRequest;
import dev.bt.annot.Takes;
import dev.bt.servlet.internal.answer.Answer;
import dev.bt.servlet.internal.answer.Header;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.spi.ScriptRun;
import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The routes that one script declares. Unlike the other functions of {@code web}, {@code web.route} is no method, which
 * would be looked up by its name for each route of each request.
 */
public final class Routes {
    private static final String ANY_METHOD = "*";
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private final Visit visit;
    private final String[] path;
    private boolean isUnmatched;

    /** The methods of the routes that have this path but not this method; null if there is none. */
    private @Nullable Set<String> allowed;

    private @Nullable Object result;

    Routes(Visit visit) {
        this.visit = visit;
        this.path = RoutePattern.segmentsOf(visit.route.path());
    }

    @Builtin(name = "web.route", inRequest = InRequest.ONLY, doc = """
            If the request has this method and path, calls `handler` and ends the script with its result. In `path`,
            `:name` takes one segment and `*name` the rest, and the handler gets them as an object. `method` may also
            be an array, or `'*'` for any. GET also serves HEAD.""")
    public static void route(
            ScriptRun run, Object method, String path, @Takes(Takes.Role.REQUEST_HANDLER) Object handler) {
        if (WebObject.of(run).routes().offer(method, path, handler, run)) {
            throw run.exit();
        }
    }

    /** Runs the handler if the route matches, and tells whether it did. */
    private boolean offer(Object methods, String pattern, Object handler, ScriptRun run) {
        isUnmatched = true;
        RoutePattern parsed = RoutePattern.of(pattern);
        String method = parsed.matches(path) ? serving(methods) : null;
        if (method == null) {
            return false;
        }
        run.deadline().nameRoute(method + " " + pattern);
        visit.context.framework().nameRoute(pattern);
        enter(pattern, handler, parsed.valuesIn(path), run);
        return true;
    }

    private void enter(String pattern, Object handler, ScriptObject values, ScriptRun run) {
        if (!ScriptValues.isFunction(handler)) {
            throw new Fault("the route '" + pattern + "' needs a function, found " + ScriptValues.typeName(handler));
        }
        // The handler may declare routes of its own.
        isUnmatched = false;
        allowed = null;
        result = run.call(handler, values);
    }

    /** The one of these methods that serves the request, or null. */
    private @Nullable String serving(Object methods) {
        for (Object given : methods instanceof ScriptArray several ? several.toArray() : new Object[] {methods}) {
            String method = ScriptValues.text(given).toUpperCase(Locale.ROOT);
            if (!method.equals(ANY_METHOD) && !METHODS.contains(method)) {
                throw new Fault("a route's method must be one of " + String.join(", ", METHODS) + " and *, found '"
                        + method + "'");
            }
            List<String> served = method.equals("GET") ? List.of("GET", "HEAD") : List.of(method);
            if (method.equals(ANY_METHOD) || served.contains(visit.request.method)) {
                return method;
            }
            if (allowed == null) {
                allowed = new LinkedHashSet<>();
            }
            allowed.addAll(served);
        }
        return null;
    }

    /** What a handler gave, if one has returned. */
    Object resultOr(Object otherwise) {
        return result != null ? result : otherwise;
    }

    boolean isUnmatched() {
        return isUnmatched;
    }

    /** The 404, or the 405 whose {@code Allow} it sets. */
    Refusal refusal(Answer answer) {
        if (allowed == null) {
            return Refusal.notFound();
        }
        answer.set(new Header("Allow", String.join(", ", allowed)));
        return Abort.refusal(405, null);
    }
}
