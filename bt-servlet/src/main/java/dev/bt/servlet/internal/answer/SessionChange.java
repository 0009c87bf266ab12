package dev.bt.servlet.internal.answer;

import dev.bt.servlet.internal.request.Snapshot;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a successful script did to its session.
 *
 * @param update gives the attribute's new value from its present one; null stands for none
 */
public record SessionChange(UnaryOperator<@Nullable String> update, boolean renewsId) {
    /** Not the sessions themselves: the host's code may hold those for long. */
    private static final Object[] LOCKS = Stream.generate(Object::new).limit(64).toArray();

    void applyTo(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        if (session == null) {
            String first = update.apply(null);
            if (first != null) {
                replace(request.getSession(true), null, first);
            }
            return;
        }
        if (renewsId) {
            request.changeSessionId();
        }
        synchronized (LOCKS[Math.floorMod(session.getCreationTime(), LOCKS.length)]) {
            String present = session.getAttribute(Snapshot.SESSION_ATTRIBUTE) instanceof String stored ? stored : null;
            replace(session, present, update.apply(present));
        }
    }

    private static void replace(HttpSession session, @Nullable String present, @Nullable String next) {
        if (next != null) {
            session.setAttribute(Snapshot.SESSION_ATTRIBUTE, next);
        } else {
            session.removeAttribute(Snapshot.SESSION_ATTRIBUTE);
        }
        if (session.getServletContext().getAttribute(SessionStore.ATTRIBUTE) instanceof SessionStore store) {
            store.changed(session.getId(), present, next);
        }
    }
}
