package dev.bt.engine.internal;

import dev.bt.compile.builtin.BuiltinTable;
import dev.bt.engine.HostFunctions;
import dev.bt.lib.StandardLibrary;
import dev.bt.runtime.Builtins;
import dev.bt.runtime.Platform;
import dev.bt.runtime.settings.Settings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;

/** Makes the {@link Platform} of one engine. */
public final class Wiring {
    /** Built-ins hold no state, so engines that add none of their own link each one only once. */
    private static final Builtins STANDARD = standardAnd(List.of());

    private Wiring() {}

    /**
     * A platform with the standard library, {@code moreBuiltins}, and the {@link HostFunctions} that the thread's
     * context class loader offers.
     *
     * @throws IllegalArgumentException if a class declares a built-in wrongly, or takes a name that is in use
     */
    public static Platform platform(
            Settings settings, Map<String, String> environment, List<Class<?>> moreBuiltins, PrintStream console) {
        return assemble(settings, environment, builtins(moreBuiltins), console);
    }

    /** A platform with the standard library and more of our own built-ins. It saves the search for host functions. */
    public static Platform standardPlatform(
            Settings settings, Map<String, String> environment, List<Class<?>> moreBuiltins, PrintStream console) {
        return assemble(settings, environment, standardAnd(moreBuiltins), console);
    }

    private static Platform assemble(
            Settings settings, Map<String, String> environment, Builtins builtins, PrintStream console) {
        CachingLoader loader = new CachingLoader();
        Platform platform = new Platform(settings, environment, builtins, loader, console);
        platform.stats().add(loader);
        return platform;
    }

    private static Builtins builtins(List<Class<?>> moreBuiltins) {
        Set<Class<?>> added = new LinkedHashSet<>(moreBuiltins);
        for (HostFunctions provider : ServiceLoader.load(HostFunctions.class)) {
            added.add(provider.getClass());
        }
        if (added.isEmpty()) {
            return STANDARD;
        }
        Builtins builtins = standardAnd(added);
        // Reading every declaration now makes a host's mistake stop start-up, and not some later script.
        builtins.declarations();
        return builtins;
    }

    private static Builtins standardAnd(Collection<Class<?>> added) {
        List<Class<?>> classes = new ArrayList<>(StandardLibrary.CLASSES);
        classes.addAll(added);
        return new BuiltinTable(classes);
    }
}
