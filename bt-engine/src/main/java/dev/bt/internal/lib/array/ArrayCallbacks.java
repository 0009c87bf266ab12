package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.spi.value.Fault;
import org.jspecify.annotations.Nullable;

/** The array methods that call a function for each element. They walk the elements as they were at the start. */
@MethodsOf(BtArray.class)
public final class ArrayCallbacks {
    private ArrayCallbacks() {}

    @Builtin(
            name = "each",
            doc = "Calls `f(element, index, array)` for each element, and gives the array. Here and in the other"
                    + " methods with a callback, changes that `f` makes do not alter the walk, and a built-in function"
                    + " gets the element alone.",
            example = "['a', 'b'].each(fn(x, i) { print i + x })",
            prints = "0a1b")
    public static BtArray each(BtArray array, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtArray elements = array.snapshot();
        for (int i = 0; i < elements.size(); i++) {
            callback.visit(elements, i, array);
        }
        return array;
    }

    @Builtin(
            name = "map",
            doc = "A new array of what `f(element, index, array)` gives for each element.",
            example = "print [1, 2].map(n -> n * 10)",
            prints = "[10,20]")
    public static BtArray map(BtArray array, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtArray elements = array.snapshot();
        BtArray results = new BtArray(elements.size());
        for (int i = 0; i < elements.size(); i++) {
            results.push(callback.visit(elements, i, array), run.bits);
        }
        return results;
    }

    @Builtin(
            name = "flat_map",
            doc = "As `map`, but a result that is an array adds its elements.",
            example = "print [1, 2].flat_map(n -> [n, n])",
            prints = "[1,1,2,2]")
    public static BtArray flatMap(BtArray array, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtArray elements = array.snapshot();
        BtArray results = new BtArray();
        for (int i = 0; i < elements.size(); i++) {
            ArrayMethods.addOpened(results, callback.visit(elements, i, array), run.bits);
        }
        return results;
    }

    @Builtin(
            name = "filter",
            doc = "A new array of the elements that `f(element, index, array)` accepts.",
            example = "print [1, 2, 3].filter(n -> n != 2)",
            prints = "[1,3]")
    public static BtArray filter(BtArray array, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtArray elements = array.snapshot();
        BtArray accepted = new BtArray();
        for (int i = 0; i < elements.size(); i++) {
            if (callback.accepts(elements, i, array)) {
                accepted.push(elements.ref(i), elements.bits(i));
            }
        }
        return accepted;
    }

    @Builtin(
            name = "find",
            doc = "The first element that `f` accepts, or `empty`.",
            example = "print [1, 4, 6].find(n -> n > 2)",
            prints = "4")
    public static @Nullable Object find(BtArray array, Run run, Fn f) {
        BtArray elements = array.snapshot();
        return ArrayMethods.element(elements, first(elements, array, new Callback(run, f), true));
    }

    @Builtin(
            name = "find_last",
            doc = "The last element that `f` accepts, or `empty`.",
            example = "print [1, 4, 6].find_last(n -> n > 2)",
            prints = "6")
    public static @Nullable Object findLast(BtArray array, Run run, Fn f) {
        BtArray elements = array.snapshot();
        return ArrayMethods.element(elements, last(elements, array, new Callback(run, f)));
    }

    @Builtin(
            name = "find_index",
            doc = "The index of the first element that `f` accepts, or -1.",
            example = "print [1, 4, 6].find_index(n -> n > 2)",
            prints = "1")
    public static int findIndex(BtArray array, Run run, Fn f) {
        return first(array.snapshot(), array, new Callback(run, f), true);
    }

    @Builtin(
            name = "find_last_index",
            doc = "The index of the last element that `f` accepts, or -1.",
            example = "print [1, 4, 6].find_last_index(n -> n > 2)",
            prints = "2")
    public static int findLastIndex(BtArray array, Run run, Fn f) {
        return last(array.snapshot(), array, new Callback(run, f));
    }

    @Builtin(
            name = "every",
            doc = "Whether `f` accepts all elements, which it does if there are none.",
            example = "print [2, 4].every(n -> n % 2 == 0)",
            prints = "true")
    public static boolean every(BtArray array, Run run, Fn f) {
        return first(array.snapshot(), array, new Callback(run, f), false) < 0;
    }

    @Builtin(
            name = "some",
            doc = "Whether `f` accepts at least one element.",
            example = "print [1, 3].some(n -> n % 2 == 0)",
            prints = "false")
    public static boolean some(BtArray array, Run run, Fn f) {
        return findIndex(array, run, f) >= 0;
    }

    private static int first(BtArray elements, BtArray live, Callback callback, boolean verdict) {
        for (int i = 0; i < elements.size(); i++) {
            if (callback.accepts(elements, i, live) == verdict) {
                return i;
            }
        }
        return -1;
    }

    private static int last(BtArray elements, BtArray live, Callback callback) {
        int index = elements.size() - 1;
        while (index >= 0 && !callback.accepts(elements, index, live)) {
            index--;
        }
        return index;
    }

    @Builtin(
            name = "reduce",
            doc = "Combines the elements from the front with `f(total, element, index, array)`. Without `start`"
                    + " the first element starts the total, and an empty array is an error.",
            example = "print [1, 2, 3].reduce((total, n) -> total + n, 10)",
            prints = "16")
    public static Object reduce(BtArray array, Run run, Fn f, @Nullable Object start) {
        return fold(array, run, f, start, false);
    }

    @Builtin(
            name = "reduce_right",
            doc = "As `reduce`, from the back.",
            example = "print ['a', 'b', 'c'].reduce_right((total, s) -> total + s)",
            prints = "cba")
    public static Object reduceRight(BtArray array, Run run, Fn f, @Nullable Object start) {
        return fold(array, run, f, start, true);
    }

    private static Object fold(BtArray array, Run run, Fn f, @Nullable Object start, boolean backwards) {
        BtArray elements = array.snapshot();
        int last = elements.size() - 1;
        if (start == null && last < 0) {
            throw new Fault((backwards ? "reduce_right" : "reduce") + "() of an empty array needs a start value");
        }
        Callback callback = new Callback(run, f);
        Object total = run.unboxed(start != null ? start : elements.get(backwards ? last : 0));
        for (int step = start == null ? 1 : 0; step <= last; step++) {
            total = callback.fold(total, run.bits, elements, backwards ? last - step : step, array);
        }
        return total;
    }

    @Builtin(
            name = "group_by",
            doc = "A new object that lists the elements under the key that `f` gives for each. Keys and elements"
                    + " keep their order.",
            example = "print ['ant', 'bee', 'asp'].group_by(s -> s.char_at(0))",
            prints = "{\"a\":[\"ant\",\"asp\"],\"b\":[\"bee\"]}")
    public static BtObject groupBy(BtArray array, Run run, Fn f) {
        Callback callback = new Callback(run, f);
        BtArray elements = array.snapshot();
        BtObject groups = new BtObject();
        for (int i = 0; i < elements.size(); i++) {
            int slot = groups.slotFor(callback.visit(elements, i, array), run.bits);
            BtArray group = groups.refIn(slot) instanceof BtArray started ? started : new BtArray();
            groups.store(slot, group.push(elements.ref(i), elements.bits(i)), 0);
        }
        return groups;
    }
}
