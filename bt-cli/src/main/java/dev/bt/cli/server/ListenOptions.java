package dev.bt.cli.server;

import dev.bt.spi.host.ScriptValues;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.ScriptArray;
import dev.bt.spi.value.ScriptObject;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An object among the arguments of {@code net.listen}. A key that is missing, null or {@code ''} takes its default.
 *
 * @param prefix what leads to this object, for messages
 */
record ListenOptions(ScriptObject values, String prefix) {
    static ListenOptions of(Object value, String name) {
        if (value instanceof ScriptObject object) {
            return new ListenOptions(object, name + ".");
        }
        throw new Fault(name + " must be an object, but is " + ScriptValues.typeName(value));
    }

    boolean has(String key) {
        return text(key) != null;
    }

    @Nullable
    String text(String key) {
        String text = values.textOr(key, "");
        return text.isEmpty() ? null : text;
    }

    String text(String key, String fallback) {
        return Objects.requireNonNullElse(text(key), fallback);
    }

    boolean isOn(String key) {
        return ScriptValues.isTruthy(values.getOrEmpty(key));
    }

    ListenOptions object(String key) {
        return of(has(key) ? values.getOrEmpty(key) : ScriptValues.newObject(), prefix + key);
    }

    List<Object> list(String key) {
        if (values.getOrEmpty(key) instanceof ScriptArray array) {
            return List.of(array.toArray());
        }
        if (has(key)) {
            throw invalid(key, "an array");
        }
        return List.of();
    }

    Fault invalid(String key, String expected) {
        return new Fault(prefix + key + " must be " + expected + ", but is '" + text(key, "") + "'");
    }
}
