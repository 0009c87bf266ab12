package dev.bt.internal.platform;

import dev.bt.internal.compile.builtin.BuiltinTable;
import dev.bt.internal.exec.Builtins;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.host.call.HostFunction;
import dev.bt.internal.lib.StandardLibrary;
import dev.bt.spi.LibraryModule;
import dev.bt.spi.Setting;
import dev.bt.spi.Settings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/** Makes the {@link Platform} of an engine from the standard library and the modules of its host. */
public final class Wiring {
    /** Built-ins hold no state, so engines that add none of their own link each one only once. */
    private static final Builtins STANDARD =
            new BuiltinTable(classesOf(StandardLibrary.MODULES), StandardLibrary.WITH_CONSTANTS, null);

    private final List<LibraryModule> modules = new ArrayList<>(StandardLibrary.MODULES);

    public Wiring(List<LibraryModule> hostModules) {
        modules.addAll(hostModules);
    }

    public List<Setting> knownSettings() {
        return Settings.of(modules);
    }

    /** Checks the settings of its modules, as {@link Settings#Settings} describes. */
    public Settings settings(Map<String, String> explicit, Map<String, String> environment) {
        return new Settings(knownSettings(), explicit, environment);
    }

    /**
     * Makes the platform.
     *
     * @param hostFunctions classes of a host's own, with {@code @Builtin} members
     * @throws IllegalArgumentException if one declares a built-in wrongly, or takes a name that is in use
     */
    public Platform platform(
            Settings settings,
            Map<String, String> environment,
            Collection<Class<?>> hostFunctions,
            PrintStream console) {
        return new EnginePlatform(settings, environment, builtins(hostFunctions), console);
    }

    private Builtins builtins(Collection<Class<?>> hostFunctions) {
        if (modules.size() == StandardLibrary.MODULES.size() && hostFunctions.isEmpty()) {
            return STANDARD;
        }
        List<Class<?>> classes = classesOf(modules);
        classes.addAll(new LinkedHashSet<>(hostFunctions));
        List<Class<?>> withConstants = classesOf(modules.subList(StandardLibrary.MODULES.size(), modules.size()));
        withConstants.addAll(StandardLibrary.WITH_CONSTANTS);
        withConstants.addAll(hostFunctions);
        if (hostFunctions.isEmpty()) {
            return new BuiltinTable(classes, withConstants, null);
        }
        Builtins builtins = new BuiltinTable(
                classes,
                withConstants,
                (owner, function) ->
                        hostFunctions.contains(owner) && function.declaration().receiver() == null
                                ? new HostFunction(function, null)
                                : function);
        // Reading every declaration now makes a host's mistake stop start-up, and not some later script.
        builtins.declarations();
        return builtins;
    }

    private static List<Class<?>> classesOf(List<LibraryModule> modules) {
        List<Class<?>> classes = new ArrayList<>();
        for (LibraryModule module : modules) {
            classes.addAll(module.builtins());
        }
        return classes;
    }
}
