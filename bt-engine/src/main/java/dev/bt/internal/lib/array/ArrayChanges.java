package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Run;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** The array methods that change their receiver. */
@MethodsOf(BtArray.class)
public final class ArrayChanges {
    private ArrayChanges() {}

    @Builtin(
            name = "push",
            doc = "Adds the values at the end, and gives the array.",
            example = "print [1].push(2, 3)",
            prints = "[1,2,3]")
    public static BtArray push(BtArray array, Object... values) {
        array.splice(array.size(), 0, values);
        return array;
    }

    @FastPath("push")
    public static BtArray push(BtArray array, Object ref, long bits) {
        return array.push(ref, bits);
    }

    @Builtin(
            name = "unshift",
            doc = "Adds the values at the front, and gives the array.",
            example = "print [3].unshift(1, 2)",
            prints = "[1,2,3]")
    public static BtArray unshift(BtArray array, Object... values) {
        return insert(array, 0, values);
    }

    @Builtin(
            name = "insert",
            doc = "Adds the values before `index`, which counts from the end if it is negative, and gives the"
                    + " array.",
            example = "print ['a', 'c'].insert(1, 'b')",
            prints = "[\"a\",\"b\",\"c\"]")
    public static BtArray insert(BtArray array, @Default("0") long index, Object... values) {
        array.splice(Values.position(index, array.size()), 0, values);
        return array;
    }

    @Builtin(
            name = "pop",
            doc = "Removes the last element and gives it, or `empty`.",
            example = "print [1, 2].pop()",
            prints = "2")
    public static @Nullable Object pop(BtArray array) {
        return removeAt(array, -1);
    }

    @FastPath("pop")
    public static Object pop(BtArray array, Run run) {
        if (array.size() == 0) {
            return Nil.EMPTY;
        }
        Object last = array.load(array.size() - 1, run);
        array.dropLast();
        return last;
    }

    @Builtin(
            name = "shift",
            doc = "Removes the first element and gives it, or `empty`. It takes constant time, so an array makes a"
                    + " good queue.",
            example = "print [1, 2].shift()",
            prints = "1")
    public static @Nullable Object shift(BtArray array) {
        return removeAt(array, 0);
    }

    @FastPath("shift")
    public static Object shift(BtArray array, Run run) {
        if (array.size() == 0) {
            return Nil.EMPTY;
        }
        Object first = array.load(0, run);
        array.dropFirst();
        return first;
    }

    @Builtin(
            name = "remove_at",
            doc = "Removes the element at `index` and gives it, or `empty`. A negative index counts from the end.",
            example = "print ['a', 'b', 'c'].remove_at(-2)",
            prints = "b")
    public static @Nullable Object removeAt(BtArray array, @Default("-1") long index) {
        long position = index < 0 ? array.size() + index : index;
        Object element = ArrayMethods.element(array, position);
        delete(array, position);
        return element;
    }

    @Builtin(
            name = "delete",
            doc = "Removes the element at `index` and tells whether there was one. A negative index removes"
                    + " nothing.",
            example = "list = [1, 2]\nprint [list.delete(0), list]",
            prints = "[true,[2]]")
    public static boolean delete(BtArray array, @Default("-1") long index) {
        boolean exists = index >= 0 && index < array.size();
        if (exists) {
            array.splice((int) index, 1);
        }
        return exists;
    }

    @Builtin(
            name = "splice",
            doc = "Replaces up to `count` elements from `start` by the values, and gives the removed elements.",
            example = "list = [1, 2, 3]\nprint [list.splice(1, 1, 'x'), list]",
            prints = "[[2],[1,\"x\",3]]")
    public static BtArray splice(
            BtArray array, @Default("0") long start, @Default(Default.END) long count, Object... values) {
        int from = Values.position(start, array.size());
        int removedCount = (int) Math.max(0, Math.min(count, array.size() - from));
        BtArray removed = array.slice(from, from + removedCount);
        array.splice(from, removedCount, values);
        return removed;
    }

    @Builtin(
            name = "fill",
            doc = "Stores the value, not copies of it, from `start` up to `end`, and gives the array. The array"
                    + " does not grow.",
            example = "print [1, 2, 3].fill(0, 1)",
            prints = "[1,0,0]")
    public static BtArray fill(
            BtArray array,
            @Default(Default.EMPTY) Object value,
            @Default("0") long start,
            @Default(Default.END) long end) {
        Object ref = Tag.refOf(value);
        long bits = Tag.bitsOf(value);
        int from = Values.position(start, array.size());
        int to = Values.position(end, array.size());
        if (from == 0 && to == array.size()) {
            // Starting afresh lets an array that was grown with nulls take on compact storage.
            BtArray filled = new BtArray(to);
            while (filled.size() < to) {
                // Each round doubles it, with one bulk copy.
                filled.push(ref, bits).addAll(filled, 0, Math.min(filled.size(), to - filled.size()));
            }
            array.takeOver(filled);
        } else {
            for (int i = from; i < to; i++) {
                array.store(i, ref, bits);
            }
        }
        return array;
    }

    @Builtin(
            name = "reverse",
            doc = "Reverses the array in place, and gives it.",
            example = "print [1, 2, 3].reverse()",
            prints = "[3,2,1]")
    public static BtArray reverse(BtArray array) {
        array.reverse();
        return array;
    }

    @Builtin(
            name = "clear",
            doc = "Removes every element, and gives the array.",
            example = "print [1, 2].clear()",
            prints = "[]")
    public static BtArray clear(BtArray array) {
        array.clear();
        return array;
    }
}
