package dev.bt.spi.host;

import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.LazyObject;
import dev.bt.internal.value.Shape;
import dev.bt.spi.value.ScriptObject;
import java.util.List;
import java.util.function.Function;

/** The keys that many objects have. Such objects are quick to make and to read. */
public final class ObjectLayout {
    private final Shape shape;

    public ObjectLayout(List<String> keys) {
        shape = Shape.of(keys);
    }

    /** An object with one value for each key. */
    public ScriptObject of(Object... values) {
        return BtObject.of(shape, values);
    }

    /**
     * An object that computes each value when it is first read.
     *
     * @param notImported the keys that {@code use} without a list leaves out
     */
    public ScriptObject lazy(Function<String, Object> values, List<String> notImported) {
        return new LazyObject(shape) {
            @Override
            protected Object compute(String key) {
                return values.apply(key);
            }

            @Override
            public boolean isImportedByUse(String key) {
                return !notImported.contains(key);
            }
        };
    }
}
