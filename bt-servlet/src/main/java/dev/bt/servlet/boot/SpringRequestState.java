package dev.bt.servlet.boot;

import dev.bt.engine.HostContext;
import dev.bt.servlet.internal.host.Framework;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.i18n.LocaleContext;
import org.springframework.context.i18n.LocaleContextHolder;
import org.springframework.context.i18n.SimpleTimeZoneAwareLocaleContext;
import org.springframework.http.server.observation.ServerRequestObservationContext;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;
import org.springframework.web.filter.ServerHttpObservationFilter;

/** The locale, request attributes and observation that Spring keeps for a request. */
final class SpringRequestState implements Framework.RequestState {
    /** A copy, since Spring's own may read the request when it is asked. */
    private final LocaleContext locale =
            new SimpleTimeZoneAwareLocaleContext(LocaleContextHolder.getLocale(), LocaleContextHolder.getTimeZone());

    /** Null also if a controller has named the request. */
    private final @Nullable ServerRequestObservationContext observation;

    SpringRequestState(HttpServletRequest request) {
        observation = ServerHttpObservationFilter.findObservationContext(request)
                .filter(context ->
                        context.getPathPattern() == null && request.getDispatcherType() != DispatcherType.ERROR)
                .orElse(null);
    }

    @Override
    public HostContext.Scope restore(Supplier<HttpServletRequest> request) {
        ServletRequestAttributes attributes = new ServletRequestAttributes(request.get());
        LocaleContextHolder.setLocaleContext(locale);
        RequestContextHolder.setRequestAttributes(attributes);
        return () -> {
            LocaleContextHolder.resetLocaleContext();
            RequestContextHolder.resetRequestAttributes();
            attributes.requestCompleted();
        };
    }

    @Override
    public void nameRoute(String route) {
        if (observation != null) {
            observation.setPathPattern(route);
        }
    }
}
