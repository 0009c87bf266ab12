package dev.bt.servlet.internal.answer;

import dev.bt.servlet.internal.request.Snapshot;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import org.jspecify.annotations.Nullable;

/**
 * What a successful script did to its session.
 *
 * @param stored the attribute's new value, or null to remove it
 */
public record SessionChange(@Nullable String stored, boolean renewsId) {
    void applyTo(HttpServletRequest request) {
        HttpSession session = request.getSession(false);
        if (session != null && renewsId) {
            request.changeSessionId();
        }
        if (stored != null) {
            request.getSession(true).setAttribute(Snapshot.SESSION_ATTRIBUTE, stored);
        } else if (session != null) {
            session.removeAttribute(Snapshot.SESSION_ATTRIBUTE);
        }
    }
}
