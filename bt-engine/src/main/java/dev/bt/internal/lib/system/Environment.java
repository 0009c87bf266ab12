package dev.bt.internal.lib.system;

import dev.bt.internal.exec.Platform;
import dev.bt.spi.value.Fault;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The environment variables that scripts and their child processes see: the real ones under an overlay. */
public final class Environment {
    private static final String PATH = "PATH";

    private final Map<String, String> real;

    /** A null hides a real variable. */
    private final Map<String, @Nullable String> overlay = newMap();

    private Environment(Platform platform) {
        real = newMap();
        real.putAll(platform.environment());
    }

    public static Environment of(Platform platform) {
        return platform.service(Environment.class, Environment::new);
    }

    private static <V extends @Nullable String> Map<String, V> newMap() {
        return Machine.IS_WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new TreeMap<>();
    }

    /** Gives the name back if a variable can have it. */
    public static String checkedName(String name) {
        if (name.isEmpty() || name.indexOf('=') >= 0 || name.indexOf(0) >= 0) {
            throw new Fault("the name of an environment variable must not be empty or hold '=', found '" + name + "'");
        }
        return name;
    }

    /** The folders of a {@code PATH} value. */
    public static List<String> folders(@Nullable String path) {
        return path == null || path.isEmpty() ? List.of() : List.of(path.split(File.pathSeparator, -1));
    }

    /** A copy of all variables, or of the overlay's alone. */
    public synchronized Map<String, String> variables(boolean withReal) {
        Map<String, String> variables = newMap();
        if (withReal) {
            variables.putAll(real);
        }
        overlay.forEach((name, value) -> variables.compute(name, (same, old) -> value));
        return variables;
    }

    synchronized @Nullable String get(String name) {
        return overlay.containsKey(name) ? overlay.get(name) : real.get(name);
    }

    /** Sets or hides a variable, and gives its previous value. */
    synchronized @Nullable String set(String name, @Nullable String value) {
        String previous = get(checkedName(name));
        overlay.put(name, value);
        return previous;
    }

    List<String> path() {
        return folders(get(PATH));
    }

    boolean hasPath(String folder) {
        return path().stream().anyMatch(entry -> isSameFolder(entry, folder));
    }

    synchronized boolean addPath(String folder, boolean first) {
        if (hasPath(folder)) {
            return false;
        }
        List<String> entries = new ArrayList<>(path());
        entries.add(first ? 0 : entries.size(), folder);
        set(PATH, String.join(File.pathSeparator, entries));
        return true;
    }

    synchronized boolean removePath(String folder) {
        List<String> entries = new ArrayList<>(path());
        boolean wasThere = entries.removeIf(entry -> isSameFolder(entry, folder));
        if (wasThere) {
            set(PATH, String.join(File.pathSeparator, entries));
        }
        return wasThere;
    }

    private static boolean isSameFolder(String entry, String folder) {
        return Machine.IS_WINDOWS ? entry.replace('\\', '/').equalsIgnoreCase(folder) : entry.equals(folder);
    }
}
