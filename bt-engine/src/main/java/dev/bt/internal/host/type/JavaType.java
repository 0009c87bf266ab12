package dev.bt.internal.host.type;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A type whose variables have been filled in.
 *
 * @param arguments its type arguments or, for an array, the type of its elements
 */
public record JavaType(Class<?> raw, List<JavaType> arguments) {
    public static JavaType of(Class<?> raw) {
        return new JavaType(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of());
    }

    /** A type argument, which is Object if the type is raw. */
    public JavaType argument(int index) {
        return index < arguments.size() ? arguments.get(index) : of(Object.class);
    }

    /** What a type in the declaration of one of this type's members means here. */
    public JavaType resolve(Type declared) {
        Map<Type, JavaType> variables = new HashMap<>();
        bind(variables);
        return resolve(declared, variables);
    }

    private void bind(Map<Type, JavaType> variables) {
        for (int i = 0; i < Math.min(arguments.size(), raw.getTypeParameters().length); i++) {
            variables.putIfAbsent(raw.getTypeParameters()[i], arguments.get(i));
        }
        Stream.concat(Stream.ofNullable(raw.getGenericSuperclass()), Stream.of(raw.getGenericInterfaces()))
                .forEach(parent -> resolve(parent, variables).bind(variables));
    }

    private static JavaType resolve(Type type, Map<Type, JavaType> variables) {
        if (type instanceof ParameterizedType generic) {
            return new JavaType(
                    (Class<?>) generic.getRawType(),
                    Stream.of(generic.getActualTypeArguments())
                            .map(each -> resolve(each, variables))
                            .toList());
        } else if (type instanceof GenericArrayType array) {
            JavaType element = resolve(array.getGenericComponentType(), variables);
            return new JavaType(element.raw.arrayType(), List.of(element));
        } else if (type instanceof WildcardType wildcard) {
            Type[] lower = wildcard.getLowerBounds();
            return resolve(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], variables);
        } else if (type instanceof TypeVariable<?> variable) {
            // A bound may name its own variable, as in T extends Comparable<T>.
            Type bound = variable.getBounds()[0];
            JavaType known = variables.get(variable);
            return known != null
                    ? known
                    : resolve(bound instanceof ParameterizedType generic ? generic.getRawType() : bound, variables);
        }
        return of((Class<?>) type);
    }
}
