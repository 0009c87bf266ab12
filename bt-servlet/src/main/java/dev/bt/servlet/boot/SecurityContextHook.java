package dev.bt.servlet.boot;

import dev.bt.engine.HostContext;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextHolderStrategy;

/** Carries Spring Security's user. */
final class SecurityContextHook implements HostContext {
    private final @Nullable SecurityContextHolderStrategy chosen;

    SecurityContextHook(ObjectProvider<SecurityContextHolderStrategy> strategies) {
        chosen = strategies.getIfUnique();
    }

    @Override
    public Captured capture() {
        SecurityContextHolderStrategy holder =
                chosen != null ? chosen : SecurityContextHolder.getContextHolderStrategy();
        Authentication user = holder.getContext().getAuthentication();
        return () -> {
            // The request's own context may be shared with the other requests of its session.
            SecurityContext context = holder.createEmptyContext();
            context.setAuthentication(user);
            holder.setContext(context);
            return holder::clearContext;
        };
    }
}
