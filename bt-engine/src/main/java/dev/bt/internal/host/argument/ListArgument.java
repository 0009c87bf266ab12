package dev.bt.internal.host.argument;

import dev.bt.internal.host.type.JavaType;
import dev.bt.internal.host.view.ScriptToJava;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.spi.value.Budget;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A list, set or array, from an Array. A {@code byte[]} takes Bytes too. */
final class ListArgument extends ArgumentType {
    private final ArgumentType element;
    private final boolean isList;

    ListArgument(JavaType type) {
        super(type.raw());
        this.element = ArgumentType.of(type.argument(0));
        this.isList = raw.isAssignableFrom(ArrayList.class);
    }

    static boolean handles(Class<?> type) {
        return type.isArray()
                || (Iterable.class.isAssignableFrom(type)
                        && (type.isAssignableFrom(ArrayList.class) || type.isAssignableFrom(LinkedHashSet.class)));
    }

    @Override
    int costOfData(Object value) {
        if (value instanceof BtArray) {
            return isList ? 0 : raw.isArray() ? 1 : 2;
        }
        return value instanceof Bytes && raw == byte[].class ? 0 : UNFIT;
    }

    @Override
    Object convertData(Object value, int depth) {
        if (value instanceof Bytes bytes) {
            return bytes.data().clone();
        }
        ScriptToJava.enter(depth);
        BtArray array = (BtArray) value;
        List<@Nullable Object> list = new ArrayList<>(array.size());
        for (int i = 0; i < array.size(); i++) {
            Budget.poll(i);
            list.add(element.convertPart(i, array.get(i), depth));
        }
        if (!raw.isArray()) {
            return isList ? list : new LinkedHashSet<>(list);
        }
        Object elements = Array.newInstance(raw.getComponentType(), list.size());
        for (int i = 0; i < list.size(); i++) {
            Array.set(elements, i, list.get(i));
        }
        return elements;
    }
}
