package dev.bt.internal.host.argument;

import dev.bt.annot.Hidden;
import dev.bt.internal.host.type.Exposure;
import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.type.PublicMembers;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record or a bean, made from an object whose keys are its components or setters. Any other class takes only a view. */
final class BeanArgument extends ArgumentType {
    /** @param setter null for the component of a record */
    private record Property(ArgumentType type, @Nullable MethodHandle setter) {}

    /** @param constructor takes an array of a record's components, which is empty for a bean */
    private record Recipe(MethodHandle constructor, Map<String, Property> properties) {}

    private final JavaType type;
    private final @Nullable Constructor<?> constructor;

    /** Made on first use, since a class may have properties of its own type. */
    private volatile @Nullable Recipe recipe;

    BeanArgument(JavaType type) {
        super(type.raw());
        this.type = type;
        this.constructor =
                Modifier.isAbstract(raw.getModifiers()) || !Exposure.isViewable(raw) ? null : constructorOf(raw);
    }

    private static @Nullable Constructor<?> constructorOf(Class<?> raw) {
        RecordComponent[] components = raw.isRecord() ? raw.getRecordComponents() : new RecordComponent[0];
        try {
            Constructor<?> found = raw.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            // A record that has come from Java lacks its hidden components, and would go back without them.
            boolean isWhole =
                    Stream.of(components).noneMatch(each -> each.getAccessor().isAnnotationPresent(Hidden.class));
            boolean isOffered = raw.isRecord() || !Modifier.isPrivate(found.getModifiers());
            return isWhole && isOffered && found.trySetAccessible() ? found : null;
        } catch (NoSuchMethodException none) {
            return null;
        }
    }

    @Override
    int costOfData(Object value) {
        return constructor != null && value instanceof Fields ? 1 : UNFIT;
    }

    @Override
    String choices() {
        return constructor == null ? ", which scripts cannot make" : "";
    }

    @Override
    Object convertData(Object value, int depth) {
        ScriptToJava.enter(depth);
        Recipe known = recipe();
        Map<String, Object> given = ScriptToJava.dataOf((Fields) value);
        for (String key : given.keySet()) {
            if (!known.properties.containsKey(key)) {
                throw new Mismatch(raw.getSimpleName() + " has no property " + describe(key) + " to set"
                        + Spelling.suggestion(key, known.properties.keySet()));
            }
        }
        Map<Property, @Nullable Object> converted = new LinkedHashMap<>();
        known.properties.forEach((key, property) -> {
            if (property.setter == null || given.containsKey(key)) {
                converted.put(property, property.type.convertPart(key, given.getOrDefault(key, Nil.EMPTY), depth));
            }
        });
        try {
            return make(known.constructor, converted);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable checked) {
            throw Thrown.java(checked);
        }
    }

    private Object make(MethodHandle maker, Map<Property, @Nullable Object> values) throws Throwable {
        @Nullable Object[] components = raw.isRecord() ? values.values().toArray() : new Object[0];
        Object made = (Object) maker.invokeExact(components);
        for (Map.Entry<Property, @Nullable Object> entry : values.entrySet()) {
            if (entry.getKey().setter != null) {
                entry.getKey().setter.invoke(made, entry.getValue());
            }
        }
        return made;
    }

    private Recipe recipe() {
        Recipe known = recipe;
        if (known == null) {
            try {
                MethodHandle maker =
                        MethodHandles.lookup().unreflectConstructor(constructor).asFixedArity();
                known = new Recipe(
                        maker.asType(maker.type().generic())
                                .asSpreader(Object[].class, maker.type().parameterCount()),
                        properties());
            } catch (IllegalAccessException e) {
                throw new Fault("scripts cannot make a " + raw.getName(), e);
            }
            recipe = known;
        }
        return known;
    }

    private Map<String, Property> properties() throws IllegalAccessException {
        Map<String, Property> properties = new LinkedHashMap<>();
        if (raw.isRecord()) {
            for (RecordComponent component : raw.getRecordComponents()) {
                properties.put(component.getName(), new Property(of(type.resolve(component.getGenericType())), null));
            }
            return properties;
        }
        for (Map.Entry<String, Member> entry : PublicMembers.writable(raw).entrySet()) {
            properties.put(entry.getKey(), propertyOf(entry.getValue()));
        }
        return properties;
    }

    private Property propertyOf(Member member) throws IllegalAccessException {
        if (member instanceof Method setter) {
            return new Property(of(type.resolve(setter.getGenericParameterTypes()[0])), PublicMembers.handleOf(setter));
        }
        Field field = (Field) member;
        return new Property(
                of(type.resolve(field.getGenericType())), MethodHandles.lookup().unreflectSetter(field));
    }
}
