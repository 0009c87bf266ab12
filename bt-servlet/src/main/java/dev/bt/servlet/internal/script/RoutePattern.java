package dev.bt.servlet.internal.script;

import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptObject;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Matches patterns such as {@code /orders/:id}. A request tries every route before its own, so a pattern is not compiled:
 * it is read only as far as it matches, and a miss allocates nothing.
 */
final class RoutePattern {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_]+");

    private RoutePattern() {}

    /** The values of the pattern's names, or null if the decoded path does not match. */
    static @Nullable ScriptObject match(String pattern, String path) {
        if (pattern.isEmpty() || pattern.charAt(0) != '/') {
            throw new Fault("a route's path must start with '/', found '" + pattern + "'");
        }
        if (!walk(pattern, path, null)) {
            return null;
        }
        ScriptObject values = ScriptValues.newObject();
        walk(pattern, path, values);
        return values;
    }

    private static boolean walk(String pattern, String path, @Nullable ScriptObject values) {
        int inPattern = 1;
        int inPath = 1;
        while (inPattern < pattern.length()) {
            char c = pattern.charAt(inPattern);
            if ((c == ':' || c == '*') && pattern.charAt(inPattern - 1) == '/') {
                int nameEnd = segmentEnd(pattern, inPattern);
                if (c == '*' && nameEnd < pattern.length()) {
                    throw new Fault("'*' takes the rest of the path, so nothing can follow it in '" + pattern + "'");
                }
                int valueEnd = c == '*' ? path.length() : segmentEnd(path, inPath);
                if (c == ':' && valueEnd == inPath) {
                    return false;
                }
                if (values != null && (c == ':' || nameEnd > inPattern + 1)) {
                    bind(pattern.substring(inPattern + 1, nameEnd), path.substring(inPath, valueEnd), values);
                }
                inPattern = nameEnd;
                inPath = valueEnd;
            } else if (inPath < path.length() && path.charAt(inPath) == c) {
                inPattern++;
                inPath++;
            } else {
                return false;
            }
        }
        return inPath == path.length();
    }

    private static int segmentEnd(String text, int from) {
        int slash = text.indexOf('/', from);
        return slash < 0 ? text.length() : slash;
    }

    private static void bind(String name, String value, ScriptObject values) {
        if (!NAME.matcher(name).matches()) {
            throw new Fault("a name in a route is a whole segment of letters, digits and '_', found '" + name + "'");
        } else if (values.has(name)) {
            throw new Fault("a route has the name '" + name + "' twice");
        }
        values.put(name, value);
    }
}
