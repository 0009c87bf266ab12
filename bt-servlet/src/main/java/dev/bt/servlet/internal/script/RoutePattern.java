package dev.bt.servlet.internal.script;

import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptObject;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A route's path, such as {@code /orders/:id}. */
final class RoutePattern {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final int MOST_KEPT = 4096;
    private static final int LONGEST_KEPT = 256;

    /**
     * A request declares every route before its own anew, so finding one must take only a few nanoseconds. That rules
     * out a cache that tracks use.
     */
    private static final Map<String, RoutePattern> KEPT = new ConcurrentHashMap<>();

    /** For each segment, the text that it must be, or null if it takes any. */
    private final @Nullable String[] literals;

    /** For each segment, the name that takes it, or null. */
    private final @Nullable String[] names;

    private final boolean takesRest;

    private RoutePattern(String pattern) {
        if (!pattern.startsWith("/")) {
            throw new Fault("a route's path must start with '/', found '" + pattern + "'");
        }
        String[] segments = segmentsOf(pattern);
        literals = new String[segments.length];
        names = new String[segments.length];
        takesRest = segments[segments.length - 1].startsWith("*");
        for (int i = 0; i < segments.length; i++) {
            String segment = segments[i];
            if (segment.startsWith("*") && i < segments.length - 1) {
                throw new Fault("'*' takes the rest of the path, so nothing can follow it in '" + pattern + "'");
            } else if (!segment.startsWith(":") && !segment.startsWith("*")) {
                literals[i] = segment;
            } else if (!segment.equals("*")) {
                names[i] = checkedName(segment.substring(1), names);
            }
        }
    }

    private static String checkedName(String name, @Nullable String[] earlier) {
        if (!NAME.matcher(name).matches()) {
            throw new Fault("a name in a route is a whole segment of letters, digits and '_', found '" + name + "'");
        } else if (Arrays.asList(earlier).contains(name)) {
            throw new Fault("a route has the name '" + name + "' twice");
        }
        return name;
    }

    static RoutePattern of(String pattern) {
        RoutePattern known = KEPT.get(pattern);
        return known != null ? known : parse(pattern);
    }

    private static RoutePattern parse(String pattern) {
        RoutePattern parsed = new RoutePattern(pattern);
        if (KEPT.size() >= MOST_KEPT) {
            KEPT.clear();
        }
        if (pattern.length() <= LONGEST_KEPT) {
            KEPT.put(pattern, parsed);
        }
        return parsed;
    }

    /** What follows each slash of a path. */
    static String[] segmentsOf(String path) {
        return path.substring(1).split("/", -1);
    }

    boolean matches(String[] path) {
        if (takesRest ? path.length < literals.length : path.length != literals.length) {
            return false;
        }
        // Routes share their beginnings, and differ towards their ends.
        for (int i = literals.length - (takesRest ? 2 : 1); i >= 0; i--) {
            String literal = literals[i];
            if (literal == null ? path[i].isEmpty() : !literal.equals(path[i])) {
                return false;
            }
        }
        return true;
    }

    /** The values of the names in a path that matches. */
    ScriptObject valuesIn(String[] path) {
        ScriptObject values = ScriptValues.newObject();
        for (int i = 0; i < names.length; i++) {
            String name = names[i];
            if (name != null) {
                boolean isRest = takesRest && i == names.length - 1;
                values.put(name, isRest ? String.join("/", Arrays.copyOfRange(path, i, path.length)) : path[i]);
            }
        }
        return values;
    }
}
