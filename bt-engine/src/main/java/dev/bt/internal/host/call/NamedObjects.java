package dev.bt.internal.host.call;

import dev.bt.internal.exec.Builtins;
import dev.bt.internal.exec.Declaration;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.exec.Platform;
import dev.bt.internal.host.type.Exposure;
import dev.bt.spi.application.HostGlobals;
import dev.bt.spi.value.Fault;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The globals that the host of one engine has named. */
public final class NamedObjects implements HostGlobals {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    private final Builtins builtins;
    private final Map<String, Object> named = new ConcurrentHashMap<>();
    private volatile Function<String, @Nullable Object> others = name -> null;

    private NamedObjects(Platform platform) {
        this.builtins = platform.builtins();
    }

    public static NamedObjects of(Platform platform) {
        return (NamedObjects) platform.service(HostGlobals.class, NamedObjects::new);
    }

    /** Throws an IllegalArgumentException if the name cannot be used, or scripts must not have the object. */
    public void add(String name, Object object) {
        put(name, new HostObject(object));
    }

    /** Makes a global of each {@code @Builtin} instance method of an object whose class the engine was given. */
    public void addFunctions(Object owner) {
        String type = Exposure.nameOf(owner.getClass());
        for (Declaration declaration : builtins.declarations()) {
            NativeFn method = type.equals(declaration.receiver()) ? builtins.method(owner, declaration.name()) : null;
            if (method != null) {
                put(declaration.name(), new HostFunction(method, owner));
            }
        }
    }

    /** Has each run ask for the objects that were not added, since they may come and go. */
    public void findOthersWith(Function<String, @Nullable Object> finder) {
        others = finder;
    }

    /** Throws an IllegalArgumentException unless a script could reach an object by that name. */
    public void checkName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' cannot name an object; use letters, digits and '_'");
        }
        if (named.containsKey(name) || builtins.globalNames().contains(name)) {
            throw new IllegalArgumentException("the name '" + name + "' is taken; give the host's object another");
        }
    }

    private synchronized void put(String name, Object value) {
        checkName(name);
        named.put(name, value);
    }

    @Override
    public @Nullable Object find(String name) {
        Object known = named.get(name);
        Object other = known == null ? others.apply(name) : null;
        try {
            return other == null ? known : new HostObject(other);
        } catch (IllegalArgumentException refused) {
            throw new Fault("'" + name + "': " + refused.getMessage());
        }
    }
}
