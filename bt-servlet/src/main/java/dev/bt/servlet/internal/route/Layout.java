package dev.bt.servlet.internal.route;

import dev.bt.servlet.internal.settings.WebSettings;
import dev.bt.spi.BadSetting;
import dev.bt.spi.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which of a webapp's URLs are ours. It comes from the settings alone, so that it is known before start-up. */
public final class Layout {
    /** "" or a path with a slash at the start only. */
    private final String prefix;

    private final List<String> staticPrefixes = new ArrayList<>();
    private final boolean hasEntry;

    public Layout(Settings settings) {
        String slashed = SiteFolders.slashed(Objects.requireNonNull(settings.text(WebSettings.WEB_PREFIX)));
        if (!UrlPaths.isCanonical(slashed) || slashed.contains("*")) {
            throw new BadSetting(WebSettings.WEB_PREFIX.key() + " must be a plain path such as /app, but is '"
                    + settings.text(WebSettings.WEB_PREFIX) + "'");
        }
        prefix = slashed.substring(0, slashed.length() - 1);
        for (String path :
                Objects.requireNonNull(settings.text(WebSettings.WEB_STATIC)).split("[,\\s]+", -1)) {
            if (!path.isEmpty()) {
                staticPrefixes.add(path.startsWith("/") ? path : "/" + path);
            }
        }
        hasEntry = settings.text(WebSettings.WEB_ENTRY) != null;
    }

    /** The URL patterns that must lead to our servlet. */
    public List<String> servletPatterns() {
        return hasEntry ? List.of("*.bt", prefix + "/*") : List.of("*.bt");
    }

    boolean hasEntry() {
        return hasEntry;
    }

    boolean hasPrefix() {
        return !prefix.isEmpty();
    }

    /** The path below the prefix, with its leading slash, or null if it is not ours. */
    @Nullable
    String within(String path) {
        if (!path.startsWith(prefix)) {
            return null;
        }
        if (path.length() == prefix.length()) {
            return "/";
        }
        return path.charAt(prefix.length()) == '/' ? path.substring(prefix.length()) : null;
    }

    boolean isStatic(String path) {
        String ours = Objects.requireNonNullElse(within(path), path);
        for (String start : staticPrefixes) {
            if (ours.startsWith(start) || path.startsWith(start)) {
                return true;
            }
        }
        return false;
    }
}
