package dev.bt.servlet.internal.script;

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

/** What has become of the routes that one script declares. */
final class Routes {
    private static final String ANY_METHOD = "*";
    private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS");

    private final Visit visit;
    private boolean isUnmatched;

    /** The methods of the routes that have this path but not this method; null if there is none. */
    private @Nullable Set<String> allowed;

    private @Nullable Object result;

    Routes(Visit visit) {
        this.visit = visit;
    }

    /** Runs the handler and ends the script, if the route matches. */
    void offer(Object methods, String pattern, Object handler, ScriptRun run) {
        isUnmatched = true;
        ScriptObject values = RoutePattern.match(pattern, visit.route.path());
        if (values != null && serves(methods)) {
            enter(pattern, handler, values, run);
        }
    }

    private void enter(String pattern, Object handler, ScriptObject values, ScriptRun run) {
        if (!ScriptValues.isFunction(handler)) {
            throw new Fault("the route '" + pattern + "' needs a function, found " + ScriptValues.typeName(handler));
        }
        run.deadline().nameRoute(visit.request.method + " " + pattern);
        // The handler may declare routes of its own.
        isUnmatched = false;
        allowed = null;
        result = run.call(handler, values);
        throw run.exit();
    }

    private boolean serves(Object methods) {
        for (Object given : methods instanceof ScriptArray several ? several.toArray() : new Object[] {methods}) {
            String method = ScriptValues.text(given).toUpperCase(Locale.ROOT);
            if (!method.equals(ANY_METHOD) && !METHODS.contains(method)) {
                throw new Fault("a route's method must be one of " + String.join(", ", METHODS) + " and *, found '"
                        + method + "'");
            }
            List<String> served = method.equals("GET") ? List.of("GET", "HEAD") : List.of(method);
            if (method.equals(ANY_METHOD) || served.contains(visit.request.method)) {
                return true;
            }
            if (allowed == null) {
                allowed = new LinkedHashSet<>();
            }
            allowed.addAll(served);
        }
        return false;
    }

    /** What the handler gave, or null if none has returned. */
    @Nullable
    Object result() {
        return result;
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
