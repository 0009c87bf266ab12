package dev.bt.cli.server;

import dev.bt.spi.ScriptRun;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code static} options of a site.
 *
 * @param prefix the start of its URL paths, with a slash at each end
 */
record StaticRoute(
        String prefix,
        Path folder,
        String index,
        boolean lists,
        @Nullable String cacheControl) {
    /** The rest of the path may have a name, as in <code>{**path}</code>. */
    private static final Pattern ROUTE = Pattern.compile("/?((?:[^{}/]+/)*)\\{\\*[*+]?\\w*}");

    static StaticRoute of(ListenOptions options, Path root, ScriptRun run) {
        Matcher route = ROUTE.matcher(options.text("route", "/static/{**}"));
        if (!route.matches()) {
            throw options.invalid("route", "a path that ends in {**}, such as /static/{**}");
        }
        String folder = options.text("path");
        return new StaticRoute(
                "/" + route.group(1),
                folder == null ? root.resolve("static") : run.files().resolve(folder),
                options.text("default", "index.html"),
                options.isOn("list"),
                options.text("cache_control"));
    }

    /** What follows the prefix in a decoded URL path, or null if the path is not on this route. */
    @Nullable
    String rest(String path) {
        if (path.startsWith(prefix)) {
            return path.substring(prefix.length());
        }
        return prefix.equals(path + "/") ? "" : null;
    }
}
