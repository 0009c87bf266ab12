package dev.bt.internal.host.view;

import dev.bt.internal.compile.jvm.Specialisations;
import dev.bt.internal.host.type.ClassCache;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.host.type.PublicMembers;
import dev.bt.spi.value.Fault;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The readable properties of one class. Each gets its code when it is first read. */
final class Getters {
    private static final ClassCache<Getters> KNOWN = new ClassCache<>(Getters::new);

    private final Class<?> type;
    private final Map<String, Member> members;
    private final List<String> names;
    private final Map<String, Getter> linked = new ConcurrentHashMap<>();

    private Getters(Class<?> type) {
        this.type = type;
        this.members = type.isRecord() ? components(type) : PublicMembers.readable(type);
        this.names = List.copyOf(members.keySet());
    }

    static Getters of(Class<?> type) {
        return KNOWN.get(type);
    }

    private static Map<String, Member> components(Class<?> type) {
        List<Method> visible = PublicMembers.methods(type);
        Map<String, Member> components = new LinkedHashMap<>();
        for (RecordComponent component : type.getRecordComponents()) {
            int index = visible.indexOf(component.getAccessor());
            if (index >= 0) {
                components.put(component.getName(), visible.get(index));
            }
        }
        return components;
    }

    List<String> names() {
        return names;
    }

    /** Null if there is no such property. */
    @Nullable
    Getter named(String name) {
        Getter getter = linked.get(name);
        if (getter != null) {
            return getter;
        }
        Member member = members.get(name);
        return member == null ? null : linked.computeIfAbsent(name, same -> link(member));
    }

    private Getter link(Member member) {
        if (member instanceof Field && !Exposure.writtenTypes(type).contains(type)) {
            // Its fields are its own, and are all unset.
            throw new Fault("the field '" + member.getName() + "' cannot be read through a proxy; give "
                    + Exposure.nameOf(type) + " a getter for it");
        }
        MethodHandle handle = PublicMembers.handleOf(member);
        MethodHandle[] handles = {
            handle.asType(handle.type().generic()),
            ResultHandles.givingPair(handle.asType(handle.type().changeParameterType(0, Object.class)))
        };
        return (Getter) Specialisations.instantiate(MethodHandles.lookup(), GetterTemplate.class, handles, this);
    }
}
