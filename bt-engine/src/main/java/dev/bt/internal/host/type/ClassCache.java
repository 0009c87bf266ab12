package dev.bt.internal.host.type;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something worked out once for each class, which keeps no class loader alive. A {@link ClassValue} on a class of the JDK
 * or the container would hold on to a webapp that has BT in it, and a map would hold on to a webapp that shares BT.
 */
public final class ClassCache<V> extends ClassValue<V> {
    private final Function<Class<?>, V> maker;

    /** For the classes that live at least as long as ours. */
    private final Map<Class<?>, V> lasting = new ConcurrentHashMap<>();

    public ClassCache(Function<Class<?>, V> maker) {
        this.maker = maker;
    }

    @Override
    protected V computeValue(Class<?> type) {
        return maker.apply(type);
    }

    @Override
    public V get(Class<?> type) {
        V known = lasting.get(type);
        if (known != null) {
            return known;
        }
        return outlivesUs(type.getClassLoader()) ? lasting.computeIfAbsent(type, maker) : super.get(type);
    }

    private static boolean outlivesUs(@Nullable ClassLoader loader) {
        ClassLoader ours = ClassCache.class.getClassLoader();
        while (ours != null && ours != loader) {
            ours = ours.getParent();
        }
        return ours == loader;
    }
}
