package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtObject;
import org.jspecify.annotations.Nullable;

/** The object methods that call a function for each entry. They walk the entries as they were at the start. */
@MethodsOf(BtObject.class)
public final class ObjectCallbacks {
    private ObjectCallbacks() {}

    @Builtin(
            name = "each",
            doc = "Calls `f(value, key, object)` for each entry, and gives the object. Changes that `f` makes do"
                    + " not alter the walk.",
            example = "o = {a: 1, b: 2}\no.each(fn(value, key) { print key + value })",
            prints = "a1b2")
    public static BtObject each(BtObject object, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtObject entries = object.copy();
        for (int i = 0; i < entries.size(); i++) {
            callback.visit(entries, i, object);
        }
        return object;
    }

    @Builtin(
            name = "map",
            doc = "A new object with the same keys, and what `f(value, key, object)` gives as the values.",
            example = "print {a: 1, b: 2}.map(n -> n * 10)",
            prints = "{\"a\":10,\"b\":20}")
    public static BtObject map(BtObject object, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtObject entries = object.copy();
        for (int i = 0; i < entries.size(); i++) {
            entries.store(i, callback.visit(entries, i, object), run.bits);
        }
        return entries;
    }

    @Builtin(
            name = "filter",
            doc = "A new object of the entries that `f(value, key, object)` accepts.",
            example = "print {a: 1, b: 2}.filter(n -> n > 1)",
            prints = "{\"b\":2}")
    public static BtObject filter(BtObject object, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtObject entries = object.copy();
        BtObject accepted = new BtObject();
        for (int i = 0; i < entries.size(); i++) {
            if (callback.accepts(entries, i, object)) {
                accepted.putEntryAt(entries, i);
            }
        }
        return accepted;
    }

    @Builtin(
            name = "find",
            doc = "The first value that `f` accepts, or `empty`.",
            example = "print {a: 1, b: 2}.find(n -> n > 1)",
            prints = "2")
    public static @Nullable Object find(BtObject object, Run run, Fn f) {
        BtObject entries = object.copy();
        int position = first(entries, object, new Callback(run, f), true);
        return position < 0 ? null : entries.valueAt(position);
    }

    @Builtin(
            name = "find_key",
            doc = "The key of the first value that `f` accepts, or `empty`.",
            example = "print {a: 1, b: 2}.find_key(n -> n > 1)",
            prints = "b")
    public static @Nullable String findKey(BtObject object, Run run, Fn f) {
        BtObject entries = object.copy();
        int position = first(entries, object, new Callback(run, f), true);
        return position < 0 ? null : entries.keyAt(position);
    }

    @Builtin(
            name = "every",
            doc = "Whether `f` accepts all entries, which it does if there are none.",
            example = "print {a: 1, b: 2}.every(n -> n > 1)",
            prints = "false")
    public static boolean every(BtObject object, Run run, Fn f) {
        return first(object.copy(), object, new Callback(run, f), false) < 0;
    }

    @Builtin(
            name = "some",
            doc = "Whether `f` accepts at least one entry.",
            example = "print {a: 1, b: 2}.some(n -> n > 1)",
            prints = "true")
    public static boolean some(BtObject object, Run run, Fn f) {
        return findKey(object, run, f) != null;
    }

    private static int first(BtObject entries, BtObject live, Callback callback, boolean verdict) {
        for (int i = 0; i < entries.size(); i++) {
            if (callback.accepts(entries, i, live) == verdict) {
                return i;
            }
        }
        return -1;
    }
}
