package dev.bt.internal.host.call;

import dev.bt.internal.host.type.ClassCache;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.type.PublicMembers;
import dev.bt.spi.value.MethodTable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The methods of one class by their names. Each gets its code when a script first names it. */
final class HostMethods implements MethodTable {
    private static final ClassCache<HostMethods> KNOWN = new ClassCache<>(HostMethods::new);

    private final JavaType type;
    private final Map<String, List<java.lang.reflect.Method>> declared;
    private final Map<String, HostMethod> linked = new ConcurrentHashMap<>();

    private HostMethods(Class<?> type) {
        if (!Exposure.isCallable(type)) {
            throw new IllegalArgumentException("scripts cannot have a " + Exposure.nameOf(type)
                    + "; offer them a service that does what they need");
        }
        this.type = JavaType.of(type);
        this.declared =
                PublicMembers.methods(type).stream().collect(Collectors.groupingBy(java.lang.reflect.Method::getName));
    }

    static HostMethods of(Class<?> type) {
        return KNOWN.get(type);
    }

    @Override
    public MethodTable.@Nullable Method find(String name) {
        return declared.containsKey(name) ? linked.computeIfAbsent(name, this::link) : null;
    }

    @Override
    public Collection<String> names() {
        return declared.keySet();
    }

    private HostMethod link(String name) {
        // Several interfaces of a proxy may declare one method.
        Map<List<Class<?>>, Overload> overloads = new LinkedHashMap<>();
        for (java.lang.reflect.Method method : declared.getOrDefault(name, List.of())) {
            Overload overload = new Overload(method, type);
            overloads.putIfAbsent(overload.parameterTypes(), overload);
        }
        return HostMethod.of(new Overloads(name, List.copyOf(overloads.values())));
    }
}
