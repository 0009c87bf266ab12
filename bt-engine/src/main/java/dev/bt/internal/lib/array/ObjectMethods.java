package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import org.jspecify.annotations.Nullable;

/** The object methods that call no function. */
@MethodsOf(BtObject.class)
public final class ObjectMethods {
    private static final int MOST_RESERVED = 16;

    private ObjectMethods() {}

    @Builtin(name = "len", doc = "The number of keys.", example = "print {a: 1, b: 2}.len()", prints = "2")
    public static int len(BtObject object) {
        return object.size();
    }

    @Builtin(
            name = "is_empty",
            doc = "Whether there are no keys.",
            example = "print {a: empty}.is_empty()",
            prints = "false")
    public static boolean isEmpty(BtObject object) {
        return object.size() == 0;
    }

    @Builtin(
            name = "keys",
            doc = "A new array of the keys, in the order in which they were added.",
            example = "print {b: 1, a: 2}.keys()",
            prints = "[\"b\",\"a\"]")
    public static BtArray keys(BtObject object) {
        Object[] keys = new Object[object.size()];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = object.keyAt(i);
        }
        return BtArray.ofOthers(keys);
    }

    @Builtin(
            name = "values",
            doc = "A new array of the values.",
            example = "print {b: 1, a: 2}.values()",
            prints = "[1,2]")
    public static BtArray values(BtObject object) {
        return object.values();
    }

    @Builtin(
            name = "entries",
            doc = "A new array of `[key, value]` pairs.",
            example = "print {a: 1}.entries()",
            prints = "[[\"a\",1]]")
    public static BtArray entries(BtObject object) {
        BtArray entries = new BtArray(object.size());
        for (int i = 0; i < object.size(); i++) {
            Budget.poll(i);
            BtArray entry = new BtArray(2).push(object.keyAt(i), 0);
            object.pushValueAt(i, entry);
            entries.push(entry, 0);
        }
        return entries;
    }

    @Builtin(
            name = "has_key",
            doc = "Whether the key is there, whatever it holds.",
            example = "print {a: empty}.has_key('a')",
            prints = "true")
    public static boolean hasKey(BtObject object, @Default("") String key) {
        return object.has(key);
    }

    @FastPath("has_key")
    public static boolean hasKey(BtObject object, Object key, long keyBits) {
        return slotOf(object, key, keyBits) >= 0;
    }

    @Builtin(
            name = "get",
            doc = "The value of the key, or `fallback` if the key is not there.",
            example = "print {a: 1}.get('b', 0)",
            prints = "0")
    public static Object get(BtObject object, @Default("") String key, @Default(Default.EMPTY) Object fallback) {
        Object value = object.get(key);
        return value == null ? fallback : value;
    }

    @FastPath("get")
    public static Object get(BtObject object, Object key, long keyBits, Object fallback, long fallbackBits, Run run) {
        int slot = slotOf(object, key, keyBits);
        if (slot < 0) {
            run.bits = fallbackBits;
            return fallback;
        }
        Object ref = object.load(slot, run);
        return ref != null ? ref : object.valueIn(slot);
    }

    @Builtin(
            name = "delete",
            doc = "Removes the key and tells whether it was there.",
            example = "o = {a: 1, b: 2}\nprint [o.delete('a'), o]",
            prints = "[true,{\"b\":2}]")
    public static boolean delete(BtObject object, @Default("") String key) {
        return delete(object, key, 0);
    }

    @FastPath("delete")
    public static boolean delete(BtObject object, Object key, long keyBits) {
        int slot = slotOf(object, key, keyBits);
        if (slot >= 0) {
            object.removeSlot(slot);
        }
        return slot >= 0;
    }

    private static int slotOf(BtObject object, Object key, long keyBits) {
        return key == Tag.INT ? object.slotOf(keyBits) : object.shape().slotOf(Values.text(key, keyBits));
    }

    @Builtin(
            name = "clear",
            doc = "Removes every key, and gives the object.",
            example = "print {a: 1}.clear()",
            prints = "{}")
    public static BtObject clear(BtObject object) {
        object.clear();
        return object;
    }

    @Builtin(
            name = "update",
            doc = "Copies the entries of the other objects into this one, and gives it. Later values win, and"
                    + " arguments that are not objects are ignored.",
            example = "print {a: 1, b: 2}.update({a: 3, c: 4})",
            prints = "{\"a\":3,\"b\":2,\"c\":4}")
    public static BtObject update(BtObject object, Object... others) {
        for (Object other : others) {
            if (other instanceof BtObject source) {
                for (int i = 0; i < source.size(); i++) {
                    Budget.poll(i);
                    object.putEntryAt(source, i);
                }
            }
        }
        return object;
    }

    @Builtin(
            name = "concat",
            doc = "As `update`, into a new object.",
            example = "print {a: 1}.concat({b: 2})",
            prints = "{\"a\":1,\"b\":2}")
    public static BtObject concat(BtObject object, Object... others) {
        int more = others.length > 0 && others[0] instanceof BtObject first ? Math.min(first.size(), MOST_RESERVED) : 0;
        return update(object.copy(more), others);
    }

    @Builtin(
            name = "pick",
            doc = "A new object with those of the keys that exist, in the order asked for. The keys may come as"
                    + " one array.",
            example = "print {a: 1, b: 2, c: 3}.pick('c', 'a')",
            prints = "{\"c\":3,\"a\":1}")
    public static BtObject pick(BtObject object, Object... keys) {
        BtObject picked = new BtObject();
        for (Object key : listed(keys)) {
            String name = Values.text(key);
            Object value = object.get(name);
            if (value != null) {
                picked.put(name, value);
            }
        }
        return picked;
    }

    @Builtin(
            name = "omit",
            doc = "A new object without the keys, which may come as one array.",
            example = "print {a: 1, b: 2}.omit('a')",
            prints = "{\"b\":2}")
    public static BtObject omit(BtObject object, Object... keys) {
        BtObject rest = object.copy();
        for (Object key : listed(keys)) {
            rest.remove(Values.text(key));
        }
        return rest;
    }

    private static Object[] listed(Object[] keys) {
        return keys.length > 0 && keys[0] instanceof BtArray list ? list.toArray() : keys;
    }

    @Builtin(
            name = "reverse",
            doc = "A new object with the keys in the opposite order.",
            example = "print {a: 1, b: 2}.reverse()",
            prints = "{\"b\":2,\"a\":1}")
    public static BtObject reverse(BtObject object) {
        BtObject reversed = new BtObject();
        for (int i = object.size() - 1; i >= 0; i--) {
            reversed.putEntryAt(object, i);
        }
        return reversed;
    }

    @Builtin(
            name = "clone",
            gives = BtObject.class,
            doc = "A copy in which every array, object and instance is copied too.",
            example = "o = {list: [1]}\no.clone().list.push(2)\nprint o",
            prints = "{\"list\":[1]}")
    public static Object deepCopy(BtObject object) {
        return new DeepCopy().of(object);
    }

    @Builtin(
            name = "from_entries",
            doc = "A new object from an array of `[key, value]` pairs; other elements are skipped. Without an"
                    + " argument, a shallow copy of this object.",
            example = "print {}.from_entries([['a', 1], ['b', 2]])",
            prints = "{\"a\":1,\"b\":2}")
    public static BtObject fromEntries(BtObject object, @Nullable Object pairs) {
        if (pairs == null) {
            return object.copy();
        }
        if (!(pairs instanceof BtArray list)) {
            return new BtObject();
        }
        BtObject built = new BtObject();
        for (int i = 0; i < list.size(); i++) {
            Budget.poll(i);
            if (list.ref(i) instanceof BtArray pair && pair.size() >= 2) {
                built.store(built.slotFor(pair.ref(0), pair.bits(0)), pair.ref(1), pair.bits(1));
            }
        }
        return built;
    }

    @Builtin(
            name = "to_string",
            gives = String.class,
            doc = "The object as JSON, indented if `mode` is `JSON_PRETTY`.",
            example = "print {a: 1}.to_string(JSON_PRETTY)",
            prints = "{\n  \"a\": 1\n}")
    public static Object text(BtObject object, @Default(Default.EMPTY) Object mode) {
        return JsonWriter.encode(object, mode);
    }
}
