package dev.bt.servlet.internal.route;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request runs.
 *
 * @param path the request's path below the prefix, with its leading slash
 * @param isPage whether the URL chose the script, so that its absence is a 404 and no failure
 * @param model the globals of a view, which the host has chosen and which may be a template; null for any other script
 */
public record Route(
        SiteScript script,
        String path,
        boolean isPage,
        @Nullable Map<String, Object> model) {
    Route(SiteScript script, String path, boolean isPage) {
        this(script, path, isPage, null);
    }

    /** A name for metrics. Visitors cannot make these many, as they can paths. */
    public String name() {
        return isPage ? path : "/" + script.project().relative(script.file());
    }
}
