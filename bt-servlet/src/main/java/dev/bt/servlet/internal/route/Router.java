package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.Settings;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Maps the paths that reach our servlet to scripts. */
public final class Router {
    private static final String INDEX = "index.bt";

    private final Site site;
    private final Settings settings;
    private final Layout layout;

    /** Where the site lies in the webapp, with a slash at each end, or null if it lies elsewhere. */
    private final @Nullable String rootInWebapp;

    public Router(Site site, Settings settings) {
        this.site = site;
        this.settings = settings;
        this.layout = new Layout(settings);
        String root = Site.rootSetting(settings);
        this.rootInWebapp = SiteFolders.isInWebapp(root) ? SiteFolders.slashed(root) : null;
    }

    /** Whether a front controller leaves the path to the container. */
    public boolean isLeftToContainer(String path) {
        return layout.hasEntry() && layout.isStatic(path);
    }

    /** The route of a path within the webapp, or null for a 404. */
    public @Nullable Route route(String path, HttpServletRequest request) {
        return route(path, request.getDispatcherType(), isChosenByHost(path, request));
    }

    /** A welcome file or a rule that rewrites URLs forwards too, but to a place that the visitor has picked. */
    private static boolean isChosenByHost(String path, HttpServletRequest request) {
        if (request.getDispatcherType() != DispatcherType.FORWARD) {
            return request.getDispatcherType() != DispatcherType.REQUEST;
        }
        String asked = UrlPaths.beforeForward(request);
        return !UrlPaths.isHidden(asked)
                && !(path.endsWith("/" + INDEX) && (path.equals(asked + INDEX) || path.equals(asked + "/" + INDEX)));
    }

    /** The script or template of a framework's view, given by its path in the site; null if there is none. */
    public @Nullable SiteScript view(String path) {
        return site.current().view(path);
    }

    private @Nullable Route route(String path, DispatcherType dispatch, boolean isChosenByHost) {
        boolean fromClient = dispatch == DispatcherType.REQUEST;
        String ours = layout.within(path);
        if (!fromClient && UrlPaths.isScript(path)) {
            // A host's controller may name a view by its URL or by its place in the webapp.
            Route view = ours == null ? null : dispatched(ours, isChosenByHost);
            if (view == null && rootInWebapp != null && path.startsWith(rootInWebapp)) {
                view = dispatched(path.substring(rootInWebapp.length() - 1), isChosenByHost);
            }
            if (view != null) {
                return view;
            }
        }
        if (ours == null) {
            return null;
        }
        SiteScript entry = site.script(settings, WebSettings.WEB_ENTRY);
        if (entry == null) {
            return fromClient ? page(ours, false) : null;
        }
        return UrlPaths.isCanonical(ours) ? new Route(entry, ours, false) : null;
    }

    /** The route that renders a 404 at that path, or null if there is no error page. */
    public @Nullable Route errorRoute(String path) {
        SiteScript page = site.script(settings, WebSettings.WEB_ERROR_PAGE);
        return page == null ? null : new Route(page, Objects.requireNonNullElse(layout.within(path), path), false);
    }

    /** For a folder whose index page the container cannot see, that page's name; otherwise null. */
    public @Nullable String unseenIndex(String path, String method) {
        boolean containerSeesSite = "/".equals(rootInWebapp) && !layout.hasPrefix();
        // Jetty looks for a welcome file only on a read. In a host's webapp, other methods may be the host's.
        boolean looksForIt = method.equals("GET") || method.equals("HEAD") || !settings.isOn(WebSettings.WEB_SITE);
        boolean exists = !(containerSeesSite && looksForIt)
                && !layout.hasEntry()
                && path.endsWith("/")
                && route(path + INDEX, DispatcherType.REQUEST, false) != null;
        return exists ? INDEX : null;
    }

    /** Whether the path names a template of the site. */
    public boolean isTemplate(String path) {
        String ours = layout.within(path);
        if (ours == null || !UrlPaths.isCanonical(ours)) {
            return false;
        }
        try {
            Path file = site.current().named(ours).file();
            return Files.isRegularFile(file) && TemplateFiles.isTemplate(file);
        } catch (IOException | InvalidPathException noSuchFile) {
            return false;
        }
    }

    private @Nullable Route dispatched(String path, boolean isChosenByHost) {
        if (!isChosenByHost) {
            return page(path, true);
        }
        SiteScript view = view(path);
        return view == null ? null : new Route(view, path, true, Map.of());
    }

    private @Nullable Route page(String path, boolean mayBePrivate) {
        SiteScript script = site.current().page(path, mayBePrivate);
        return script == null ? null : new Route(script, path, true);
    }
}
