package dev.bt.internal.host.argument;

import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.Fields;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map, from an object. Its keys convert as text does. */
final class MapArgument extends ArgumentType {
    private final ArgumentType keys;
    private final ArgumentType values;

    MapArgument(JavaType type) {
        super(type.raw());
        this.keys = ArgumentType.of(type.argument(0));
        this.values = ArgumentType.of(type.argument(1));
    }

    static boolean handles(Class<?> type) {
        return type.isAssignableFrom(LinkedHashMap.class);
    }

    @Override
    int costOfData(Object value) {
        return value instanceof Fields ? 0 : UNFIT;
    }

    @Override
    Object convertData(Object value, int depth) {
        ScriptToJava.enter(depth);
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        ScriptToJava.dataOf((Fields) value)
                .forEach((key, member) -> map.put(keys.convert(key, depth), values.convertPart(key, member, depth)));
        return map;
    }
}
