package dev.bt.internal.host.type;

import dev.bt.annot.Hidden;
import dev.bt.spi.value.Fault;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the members of a class that scripts may use: the public ones, less those of Object and those that are hidden. */
public final class PublicMembers {
    private PublicMembers() {}

    public static List<Method> methods(Class<?> type) {
        List<Method> methods = new ArrayList<>();
        for (Class<?> written : Exposure.writtenTypes(type)) {
            Method[] all = written.getMethods();
            for (Method method : all) {
                if (!isOfObject(method)
                        && !method.getName().contains("$")
                        && !isBridgeTo(all, method)
                        && !isHidden(method, written)) {
                    callable(method, written).ifPresent(methods::add);
                }
            }
        }
        methods.sort(Comparator.comparing(Method::toString));
        return methods;
    }

    /** The getters and public fields by their names: in the order of the class's fields, and then by name. */
    public static Map<String, Member> readable(Class<?> type) {
        Map<String, Member> found = new TreeMap<>(fields(type));
        for (Method method : methods(type)) {
            Class<?> result = method.getReturnType();
            String name = result == boolean.class || result == Boolean.class ? propertyOf(method, "is") : null;
            name = name != null ? name : propertyOf(method, "get");
            if (name != null && method.getParameterCount() == 0 && result != void.class && !isStatic(method)) {
                found.put(name, method);
            }
        }
        Map<String, Member> ordered = new LinkedHashMap<>();
        for (Field field : declaredFields(type)) {
            Member member = found.get(field.getName());
            if (member != null) {
                ordered.put(field.getName(), member);
            }
        }
        ordered.putAll(found);
        return ordered;
    }

    /** The setters and the public fields that are not final, by their names. */
    public static Map<String, Member> writable(Class<?> type) {
        Map<String, Member> found = new TreeMap<>(fields(type));
        found.values().removeIf(field -> Modifier.isFinal(field.getModifiers()));
        Map<String, Member> readable = readable(type);
        for (Method method : methods(type)) {
            String name = propertyOf(method, "set");
            if (name != null && method.getParameterCount() == 1 && !isStatic(method)) {
                boolean matchesGetter = readable.get(name) instanceof Method getter
                        && getter.getReturnType() == method.getParameterTypes()[0];
                if (matchesGetter || !(found.get(name) instanceof Method)) {
                    found.put(name, method);
                }
            }
        }
        return found;
    }

    /** Calls a method, or reads a field, that this class has found. */
    public static MethodHandle handleOf(Member member) {
        try {
            return member instanceof Method method
                    ? MethodHandles.lookup().unreflect(method).asFixedArity()
                    : MethodHandles.lookup().unreflectGetter((Field) member);
        } catch (IllegalAccessException e) {
            throw new Fault(member + " cannot be reached; open its package to BT", e);
        }
    }

    public static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    private static Map<String, Field> fields(Class<?> type) {
        Map<String, Field> fields = new HashMap<>();
        for (Field field : declaredFields(type)) {
            if (field.isAnnotationPresent(Hidden.class)) {
                fields.remove(field.getName());
            } else if (Modifier.isPublic(field.getModifiers()) && !isStatic(field) && field.trySetAccessible()) {
                fields.put(field.getName(), field);
            }
        }
        return fields;
    }

    /** Those of the superclasses come first. */
    private static List<Field> declaredFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> written : Exposure.writtenTypes(type)) {
            for (Class<?> owner = written; owner != null; owner = owner.getSuperclass()) {
                fields.addAll(0, List.of(owner.getDeclaredFields()));
            }
        }
        return fields;
    }

    /** As in JavaBeans, {@code getName} is {@code name} and {@code getURL} is {@code URL}. */
    private static @Nullable String propertyOf(Method method, String prefix) {
        String name = method.getName();
        int start = prefix.length();
        if (!name.startsWith(prefix) || name.length() == start || Character.isLowerCase(name.charAt(start))) {
            return null;
        }
        return name.length() > start + 1 && Character.isUpperCase(name.charAt(start + 1))
                ? name.substring(start)
                : Character.toLowerCase(name.charAt(start)) + name.substring(start + 1);
    }

    private static boolean isOfObject(Method method) {
        return Stream.of(Object.class.getDeclaredMethods()).anyMatch(other -> hasSameSignature(method, other));
    }

    /** A bridge with no such target makes a method of a package-private superclass public, and must stay. */
    private static boolean isBridgeTo(Method[] all, Method method) {
        return method.isBridge() && Stream.of(all).anyMatch(other -> !other.isBridge() && mayOverride(other, method));
    }

    private static boolean isHidden(Method method, Class<?> type) {
        boolean isMarked = Exposure.supertypes(type)
                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                .filter(other -> other.isAnnotationPresent(Hidden.class))
                .anyMatch(other -> other.getDeclaringClass() == method.getDeclaringClass()
                        ? hasSameSignature(method, other)
                        : mayOverride(method, other));
        return isMarked
                || declaredFields(type).stream()
                        .anyMatch(field -> field.isAnnotationPresent(Hidden.class) && isAccessorOf(field, method));
    }

    private static boolean isAccessorOf(Field field, Method method) {
        return Stream.of("", "get", "is", "set")
                .anyMatch(prefix -> method.getName().equalsIgnoreCase(prefix + field.getName()));
    }

    /** A class that is closed to us, such as that of {@code List.of()}, is called through a supertype. */
    private static Optional<Method> callable(Method method, Class<?> type) {
        return method.trySetAccessible()
                ? Optional.of(method)
                : Exposure.supertypes(type)
                        .flatMap(owner -> Stream.of(owner.getMethods()))
                        .filter(other -> hasSameSignature(method, other) && other.trySetAccessible())
                        .findFirst();
    }

    private static boolean hasSameSignature(Method method, Method other) {
        return method.getName().equals(other.getName())
                && Arrays.equals(method.getParameterTypes(), other.getParameterTypes());
    }

    private static boolean mayOverride(Method method, Method erased) {
        return method.getName().equals(erased.getName())
                && method.getParameterCount() == erased.getParameterCount()
                && IntStream.range(0, method.getParameterCount())
                        .allMatch(i -> erased.getParameterTypes()[i].isAssignableFrom(method.getParameterTypes()[i]));
    }
}
