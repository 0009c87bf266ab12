package dev.bt.servlet.internal;

import dev.bt.servlet.internal.exchange.Exchange;
import dev.bt.servlet.internal.exchange.ExchangeServices;
import dev.bt.servlet.internal.exchange.HostErrorPages;
import dev.bt.servlet.internal.exchange.SessionValves;
import dev.bt.servlet.internal.limit.Refusal;
import dev.bt.servlet.internal.route.Publisher;
import dev.bt.servlet.internal.route.Route;
import dev.bt.servlet.internal.route.Router;
import dev.bt.servlet.internal.route.SiteScript;
import dev.bt.servlet.internal.route.UrlPaths;
import dev.bt.servlet.internal.script.SiteContext;
import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.host.HostObjects;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.FilterChain;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.MappingMatch;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Takes requests from the filter and the servlet to a script, a file or a refusal. */
public final class Dispatcher {
    private static final List<String> METHODS = List.of("GET", "POST", "HEAD", "PUT", "PATCH", "DELETE", "OPTIONS");

    private final ServletContext context;
    private final Router router;
    private final Publisher publisher;
    private final ExchangeServices services;

    Dispatcher(ServletContext context, ExchangeServices services) {
        SiteContext siteContext = services.siteContext();
        this.context = context;
        this.router = new Router(siteContext.site(), siteContext.settings());
        this.publisher = new Publisher(siteContext.site(), siteContext.settings(), context);
        this.services = services;
    }

    /** The filter's part. It runs no page: those wait for the end of the chain. */
    public void guard(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (SessionValves.isPassing(request) || HostErrorPages.sendIfDue(request, response)) {
            return;
        }
        DispatcherType dispatch = request.getDispatcherType();
        HttpServletMapping mapping = dispatch == DispatcherType.INCLUDE
                ? (HttpServletMapping) request.getAttribute(RequestDispatcher.INCLUDE_MAPPING)
                : request.getHttpServletMapping();
        if (Installation.isOurs(mapping) || UrlPaths.isIncludeOfScript(request)) {
            // For a host's filter that reads the form: Tomcat would take it for Latin-1.
            String type = request.getHeader("Content-Type");
            if (type != null
                    && !type.toLowerCase(Locale.ROOT).contains("charset")
                    && request.getCharacterEncoding() == null) {
                request.setCharacterEncoding("UTF-8");
            }
            chain.doFilter(request, response);
            return;
        }
        String path = UrlPaths.of(request);
        MappingMatch match = mapping == null ? null : mapping.getMappingMatch();
        boolean fromClient = dispatch == DispatcherType.REQUEST;
        String index =
                fromClient && match == MappingMatch.DEFAULT ? router.unseenIndex(path, request.getMethod()) : null;
        if (index != null) {
            // A forward would skip the constraints on the page itself.
            String query = request.getQueryString();
            response.setStatus(307);
            response.setHeader("Location", query == null ? index : index + "?" + query);
        } else if (publisher.allows(path, match, fromClient)) {
            if (match == MappingMatch.DEFAULT) {
                forbidGuessing(path, response);
            }
            chain.doFilter(request, response);
        } else {
            notFound(path, publisher.isOwnSite(), request, response);
        }
    }

    /** The servlet's part. */
    void serve(HttpServletRequest request, HttpServletResponse response) throws IOException, ServletException {
        String path = UrlPaths.of(request);
        DispatcherType dispatch = request.getDispatcherType();
        if (router.isLeftToContainer(path)) {
            serveFile(path, request, response);
            return;
        }
        Route route = router.route(path, request);
        if (route == null) {
            notFound(path, true, request, response);
        } else if (dispatch == DispatcherType.REQUEST && !METHODS.contains(request.getMethod())) {
            response.setHeader("Allow", String.join(", ", METHODS));
            response.sendError(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
        } else {
            Exchange.serve(services, request, response, route, false);
        }
    }

    /** Whether the site has a script or template at that path, such as {@code /_views/items.bt}. */
    public boolean hasView(String path) {
        return router.view(path) != null;
    }

    /** Answers with a view, whose globals are the model. The calling thread waits, as a framework expects of a view. */
    public void render(String path, Map<String, ?> model, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        SiteScript view = router.view(path);
        if (view == null) {
            throw new FileNotFoundException(path);
        }
        Map<String, Object> globals = new LinkedHashMap<>();
        model.forEach((name, value) -> {
            // A name with a dot is a framework's own, and no script could spell it.
            if (name.indexOf('.') < 0 && !name.equals("web")) {
                globals.put(name, HostObjects.toScript(name, value));
            }
        });
        Exchange.serveAndWait(services, request, response, new Route(view, UrlPaths.of(request), true, globals));
    }

    private void serveFile(String path, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        DispatcherType dispatch = request.getDispatcherType();
        RequestDispatcher files = context.getNamedDispatcher(defaultServlet());
        if (files == null || !publisher.allows(path, MappingMatch.DEFAULT, dispatch == DispatcherType.REQUEST)) {
            notFound(path, true, request, response);
        } else if (dispatch == DispatcherType.INCLUDE) {
            files.include(request, response);
        } else {
            forbidGuessing(path, response);
            files.forward(request, response);
        }
    }

    /** A browser would run an upload of no known type that begins like a page. */
    private void forbidGuessing(String path, HttpServletResponse response) {
        if (publisher.isUntypedFile(path)) {
            response.setHeader("X-Content-Type-Options", "nosniff");
        }
    }

    private String defaultServlet() {
        for (ServletRegistration servlet : context.getServletRegistrations().values()) {
            if (servlet.getMappings().contains("/")) {
                return servlet.getName();
            }
        }
        return "default";
    }

    private void notFound(String path, boolean isOurs, HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        if (request.getDispatcherType() == DispatcherType.INCLUDE) {
            throw new FileNotFoundException(path);
        }
        if (services.siteContext().settings().isOn(WebSettings.WEB_DEBUG) && router.isTemplate(path)) {
            Exchange.refuse(Refusal.templateAsPage(path), request, response);
            return;
        }
        Route errorPage = isOurs ? router.errorRoute(path) : null;
        if (errorPage != null) {
            Exchange.serve(services, request, response, errorPage, true);
        } else {
            response.sendError(HttpServletResponse.SC_NOT_FOUND);
        }
    }
}
