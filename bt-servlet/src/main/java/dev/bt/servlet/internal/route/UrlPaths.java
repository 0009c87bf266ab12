package dev.bt.servlet.internal.route;

import dev.bt.spi.application.DataFolder;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.http.HttpServletRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tests on decoded URL paths. */
public final class UrlPaths {
    private static final String SCRIPT_SUFFIX = ".bt";

    /** As editors and people name them: {@code p.bt~}, {@code #p.bt#}, {@code p.bt.bak}, {@code p.bt.txt}. */
    private static final Pattern SCRIPT_COPY = Pattern.compile("\\.bt[^a-z]", Pattern.CASE_INSENSITIVE);

    /** Nobody names a backup so, and {@code jquery.bt.js} is a real file. */
    private static final Set<String> NEVER_COPIES =
            Set.of("bt", "css", "js", "mjs", "png", "jpg", "jpeg", "gif", "svg", "webp", "pdf", "jar", "class");

    private UrlPaths() {}

    /** The path within the webapp that this dispatch asks for, as the container's constraints saw it. */
    public static String of(HttpServletRequest request) {
        if (request.getDispatcherType() == DispatcherType.INCLUDE
                && request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String included) {
            return joined(included, (String) request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO));
        }
        return joined(request.getServletPath(), request.getPathInfo());
    }

    /** The path that the visitor asked for, in a request that has been forwarded. */
    static String beforeForward(HttpServletRequest request) {
        return request.getAttribute(RequestDispatcher.FORWARD_SERVLET_PATH) instanceof String asked
                ? joined(asked, (String) request.getAttribute(RequestDispatcher.FORWARD_PATH_INFO))
                : of(request);
    }

    /** Whether an include has matched {@code *.bt}. Undertow reports the mapping of the including servlet instead. */
    public static boolean isIncludeOfScript(HttpServletRequest request) {
        return request.getDispatcherType() == DispatcherType.INCLUDE
                && request.getAttribute(RequestDispatcher.INCLUDE_SERVLET_PATH) instanceof String included
                && isScript(included)
                && request.getAttribute(RequestDispatcher.INCLUDE_PATH_INFO) == null;
    }

    private static String joined(String servletPath, @Nullable String pathInfo) {
        String path = pathInfo == null ? servletPath : servletPath.concat(pathInfo);
        return path.isEmpty() ? "/" : path;
    }

    /** Whether a file system would take the path as it stands. Any other is not what the constraints judged. */
    static boolean isCanonical(String path) {
        return path.startsWith("/")
                && !path.contains("//")
                && !path.contains("/./")
                && !path.contains("/../")
                && !path.endsWith("/.")
                && !path.endsWith("/..")
                && path.indexOf('\\') < 0
                && path.indexOf(0) < 0;
    }

    static boolean isScript(String path) {
        return path.endsWith(SCRIPT_SUFFIX);
    }

    /** Whether it names a file for {@code bt test}, which is never a page. */
    public static boolean isTest(String path) {
        return path.endsWith("_test" + SCRIPT_SUFFIX);
    }

    /** Whether some container or file system could take the path for that of a script, or of a copy of one. */
    static boolean resemblesScript(String path) {
        if (!mentionsScript(path)) {
            return false;
        }
        List<String> segments = segments(path);
        List<String> suspects = isCanonical(path) ? segments.subList(segments.size() - 1, segments.size()) : segments;
        return suspects.stream().anyMatch(segment -> isScript(plainName(segment)) || isScriptCopy(segment));
    }

    /** Whether a file's name is that of a script with something added, which no longer runs but holds the source. */
    public static boolean isScriptCopy(String name) {
        return SCRIPT_COPY.matcher(name).find() && !NEVER_COPIES.contains(extension(name));
    }

    /** Whether the file holds the source of a script or JSP. */
    public static boolean isSource(Path file) {
        String name = plainName(String.valueOf(file.getFileName()));
        return isScript(name) || isScriptCopy(name) || extension(name).startsWith("jsp");
    }

    private static boolean mentionsScript(String path) {
        for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
            if (path.regionMatches(true, dot, SCRIPT_SUFFIX, 0, SCRIPT_SUFFIX.length())) {
                return true;
            }
        }
        return false;
    }

    /** A file name in lower case, without the endings that a file system or container may ignore. */
    public static String plainName(String name) {
        int end = name.length();
        for (int i = end - 1; i > 0 && name.charAt(i) != '.'; i--) {
            if (name.charAt(i) == ':' || name.charAt(i) == ';') {
                end = i;
            }
        }
        while (end > 0 && (name.charAt(end - 1) == '.' || name.charAt(end - 1) <= ' ')) {
            end--;
        }
        return name.substring(0, end).toLowerCase(Locale.ROOT);
    }

    /** What follows the last dot of the last segment, in lower case; "" if there is none. */
    public static String extension(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') ? path.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    /** Whether a segment marks the path as not for visitors. */
    static boolean isHidden(String path) {
        return path.contains("/_") || path.contains("/.");
    }

    /** Whether the path leads through one of the container's own folders. */
    static boolean isContainerPrivate(String path) {
        return segments(path).stream().anyMatch(UrlPaths::isContainerFolder);
    }

    static boolean isInDataFolder(String path) {
        return path.contains("/.")
                && segments(path).stream().anyMatch(name -> plainName(name).equals(DataFolder.NAME_IN_PROJECT));
    }

    static boolean isContainerFolder(String name) {
        String plain = plainName(name);
        return plain.equals("web-inf") || plain.equals("meta-inf");
    }

    private static List<String> segments(String path) {
        return List.of(path.replace('\\', '/').split("/"));
    }

    /** The path up to its first segment with a digit, which is likely an id: a guess at a front controller's route. */
    public static String withoutIds(String path) {
        for (int i = 0; i < path.length(); i++) {
            if (Character.isDigit(path.charAt(i))) {
                int segment = path.lastIndexOf('/', i) + 1;
                // As in /api/v2/orders.
                boolean isVersion = i == segment + 1 && path.charAt(segment) == 'v';
                if (!isVersion) {
                    return path.substring(0, segment);
                }
            }
        }
        return path;
    }
}
