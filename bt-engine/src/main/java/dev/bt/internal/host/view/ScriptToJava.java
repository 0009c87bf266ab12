package dev.bt.internal.host.view;

import dev.bt.internal.exec.Fn;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Instance;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies script values into plain Java data. A view goes back as its object. */
public final class ScriptToJava {
    private ScriptToJava() {}

    public static @Nullable Object copy(Object value) {
        return copy(value, 0);
    }

    private static @Nullable Object copy(Object value, int depth) {
        if (value instanceof Nil) {
            return null;
        } else if (value instanceof Number || value instanceof Boolean) {
            return value;
        } else if (value instanceof Decimal decimal) {
            return decimal.toBigDecimal();
        } else if (value instanceof JavaBacked backed) {
            return backed.target();
        } else if (value instanceof Bytes bytes) {
            return bytes.data().clone();
        } else if (value instanceof BtArray array) {
            enter(depth);
            List<@Nullable Object> list = new ArrayList<>(array.size());
            for (int i = 0; i < array.size(); i++) {
                list.add(copy(array.get(i), depth + 1));
            }
            return list;
        } else if (value instanceof Fields fields) {
            enter(depth);
            Map<String, Object> members = dataOf(fields);
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            members.forEach((key, member) -> map.put(key, copy(member, depth + 1)));
            return map;
        }
        return Values.text(value);
    }

    /** The entries of an object, or the public fields of an instance. */
    public static Map<String, Object> dataOf(Fields fields) {
        Map<String, Object> data = new LinkedHashMap<>();
        for (int i = 0; i < fields.size(); i++) {
            Object value = fields.valueAt(i);
            if (!(fields instanceof Instance instance && (instance.isPrivateAt(i) || value instanceof Fn))) {
                data.put(fields.keyAt(i), value);
            }
        }
        return data;
    }

    /** Goes one level down into a value that is being converted. */
    public static void enter(int depth) {
        Budget.poll();
        if (depth >= Limits.VALUE_DEPTH) {
            throw new Fault("the value is cyclic, or nested more than " + Limits.VALUE_DEPTH + " deep");
        }
    }
}
