package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.Default;
import dev.bt.annot.FastPath;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Run;
import dev.bt.internal.render.JoinedMarkup;
import dev.bt.internal.render.Markup;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.JsonWriter;
import dev.bt.internal.value.Nesting;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Text;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.TextBuilder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The array methods that read and copy. */
@MethodsOf(BtArray.class)
public final class ArrayMethods {
    private static final int MOST_PRESIZED = 1 << 15;

    /** Up to this many elements, comparing each with the others costs less than a hash set. */
    private static final int FEW = 12;

    private ArrayMethods() {}

    /** The element at an index, or null if it is out of range. */
    static @Nullable Object element(BtArray array, long index) {
        return index >= 0 && index < array.size() ? array.get((int) index) : null;
    }

    /** Appends a pair, or its elements if it is an array. */
    static void addOpened(BtArray target, Object ref, long bits) {
        if (ref instanceof BtArray more) {
            target.addAll(more, 0, more.size());
        } else {
            target.push(ref, bits);
        }
    }

    @Builtin(name = "len", doc = "The number of elements.", example = "print [4, 5].len()", prints = "2")
    public static int len(BtArray array) {
        return array.size();
    }

    @Builtin(
            name = "is_empty",
            doc = "Whether there are no elements.",
            example = "print [].is_empty()",
            prints = "true")
    public static boolean isEmpty(BtArray array) {
        return array.size() == 0;
    }

    @Builtin(name = "first", doc = "The first element, or `empty`.", example = "print [4, 5].first()", prints = "4")
    public static @Nullable Object first(BtArray array) {
        return element(array, 0);
    }

    @Builtin(name = "last", doc = "The last element, or `empty`.", example = "print [4, 5].last()", prints = "5")
    public static @Nullable Object last(BtArray array) {
        return at(array, -1);
    }

    @FastPath("last")
    public static Object last(BtArray array, Run run) {
        return array.size() == 0 ? Nil.EMPTY : array.load(array.size() - 1, run);
    }

    @Builtin(
            name = "at",
            doc = "The element at `index`, or `empty`. A negative index counts from the end.",
            example = "print [4, 5, 6].at(-2)",
            prints = "5")
    public static @Nullable Object at(BtArray array, @Default("0") long index) {
        return element(array, index < 0 ? array.size() + index : index);
    }

    @Builtin(
            name = "contains",
            doc = "Whether an element is `===` to the value.",
            example = "print [[1, 2].contains(2), [1, 2].contains('2')]",
            prints = "[true,false]")
    public static boolean contains(BtArray array, @Nullable Object value) {
        return indexOf(array, value) >= 0;
    }

    @Builtin(
            name = "index_of",
            doc = "The index of the first element that is `===` to the value, or -1.",
            example = "print [7, 8, 7].index_of(7)",
            prints = "0")
    public static int indexOf(BtArray array, @Nullable Object value) {
        return value == null ? -1 : search(array, value, 0, 1);
    }

    @Builtin(
            name = "last_index_of",
            doc = "The index of the last element that is `===` to the value, or -1.",
            example = "print [7, 8, 7].last_index_of(7)",
            prints = "2")
    public static int lastIndexOf(BtArray array, @Nullable Object value) {
        return value == null ? -1 : search(array, value, array.size() - 1, -1);
    }

    private static int search(BtArray array, Object value, int from, int step) {
        int index = from;
        int end = step > 0 ? array.size() : -1;
        if (value instanceof Long number) {
            long wanted = number;
            while (index != end && (array.bits(index) != wanted || array.ref(index) != Tag.INT)) {
                index += step;
            }
        } else {
            while (index != end && !Values.same(value, Tag.box(array.ref(index), array.bits(index)))) {
                Budget.poll(index);
                index += step;
            }
        }
        return index == end ? -1 : index;
    }

    @Builtin(
            name = "slice",
            doc = "A new array of the elements from `start` up to, but without, `end`. Negative positions count"
                    + " from the end.",
            example = "print [1, 2, 3, 4].slice(1, -1)",
            prints = "[2,3]")
    public static BtArray slice(BtArray array, @Default("0") long start, @Default(Default.END) long end) {
        int from = Values.position(start, array.size());
        return array.slice(from, Math.max(from, Values.position(end, array.size())));
    }

    @Builtin(
            name = "concat",
            doc = "A new array of the elements followed by the values. A value that is an array adds its elements.",
            example = "print [1].concat([2, 3], 4)",
            prints = "[1,2,3,4]")
    public static BtArray concat(BtArray array, Object... values) {
        long size = array.size();
        for (Object value : values) {
            size += value instanceof BtArray more ? more.size() : 1;
        }
        Limits.checkArray(size);
        BtArray whole = new BtArray((int) size).addAll(array, 0, array.size());
        for (Object value : values) {
            addOpened(whole, Tag.refOf(value), Tag.bitsOf(value));
        }
        return whole;
    }

    @Builtin(name = "keys", doc = "A new array of the indexes.", example = "print ['a', 'b'].keys()", prints = "[0,1]")
    public static BtArray keys(BtArray array) {
        long[] indexes = new long[array.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = i;
        }
        return BtArray.ofNumbers(Tag.INT, indexes);
    }

    @Builtin(
            name = "values",
            doc = "A new array of the same elements.",
            example = "print [1, 2].values()",
            prints = "[1,2]")
    public static BtArray values(BtArray array) {
        return array.snapshot();
    }

    @Builtin(
            name = "entries",
            doc = "A new array of `[index, element]` pairs.",
            example = "print ['a'].entries()",
            prints = "[[0,\"a\"]]")
    public static BtArray entries(BtArray array) {
        BtArray entries = new BtArray(array.size());
        for (int i = 0; i < array.size(); i++) {
            Budget.poll(i);
            entries.add(new BtArray(2).push(Tag.INT, i).push(array.ref(i), array.bits(i)));
        }
        return entries;
    }

    @Builtin(
            name = "clone",
            gives = BtArray.class,
            doc = "A copy in which every array, object and instance is copied too.",
            example = "a = [[1]]\na.clone()[0].push(2)\nprint a",
            prints = "[[1]]")
    public static Object deepCopy(BtArray array) {
        return new DeepCopy().of(array);
    }

    @Builtin(
            name = "unique",
            doc = "A new array without the elements that are `===` to an earlier one.",
            example = "print [1, '1', 1, 2].unique()",
            prints = "[1,\"1\",2]")
    public static BtArray unique(BtArray array) {
        if (array.size() <= FEW) {
            return uniqueOfFew(array);
        }
        // A hash set stays fast under colliding keys only while they can be compared, so each class has its own.
        Map<Class<?>, Set<Object>> seen = new HashMap<>();
        BtArray distinct = new BtArray();
        for (int i = 0; i < array.size(); i++) {
            Budget.poll(i);
            Object key = identityOf(array.get(i));
            Set<Object> ofClass = seen.get(key.getClass());
            if (ofClass == null) {
                ofClass = new HashSet<>(Math.min(array.size() - i, MOST_PRESIZED) * 4 / 3 + 1);
                seen.put(key.getClass(), ofClass);
            }
            if (ofClass.add(key)) {
                distinct.push(array.ref(i), array.bits(i));
            }
        }
        return distinct;
    }

    private static BtArray uniqueOfFew(BtArray array) {
        BtArray distinct = new BtArray(array.size());
        for (int i = 0; i < array.size(); i++) {
            if (!contains(distinct, array.get(i))) {
                distinct.push(array.ref(i), array.bits(i));
            }
        }
        return distinct;
    }

    /** A key whose {@code equals} is the value's {@code ===}. */
    private static Object identityOf(Object value) {
        if (value instanceof Double number) {
            return number.isNaN() ? new Object() : (Object) (number + 0.0);
        }
        return value instanceof Text ? value.toString() : value;
    }

    @Builtin(
            name = "chunk",
            doc = "A new array of arrays of `size` elements each; the last may have fewer.",
            example = "print [1, 2, 3].chunk(2)",
            prints = "[[1,2],[3]]")
    public static BtArray chunk(BtArray array, @Default("1") long size) {
        BtArray chunks = new BtArray();
        int step = (int) Math.max(0, Math.min(size, array.size()));
        for (int from = 0; step > 0 && from < array.size(); from += step) {
            Budget.poll(chunks.size());
            chunks.add(array.slice(from, Math.min(array.size(), from + step)));
        }
        return chunks;
    }

    @Builtin(
            name = "flat",
            doc = "A new array in which nested arrays are replaced by their elements, `depth` levels down.",
            example = "print [1, [2, [3]]].flat()",
            prints = "[1,2,[3]]")
    public static BtArray flat(BtArray array, @Default("1") long depth) {
        BtArray flat = new BtArray();
        flatten(array, depth, flat, new Nesting("cannot be flattened"));
        return flat;
    }

    private static void flatten(BtArray array, long depth, BtArray flat, Nesting nesting) {
        Budget.poll();
        if (depth <= 0) {
            flat.addAll(array, 0, array.size());
            return;
        }
        for (int i = 0; i < array.size(); i++) {
            if (array.ref(i) instanceof BtArray nested) {
                nesting.enter(nested);
                flatten(nested, depth - 1, flat, nesting);
                nesting.leave();
            } else {
                flat.push(array.ref(i), array.bits(i));
            }
        }
    }

    @Builtin(
            name = "join",
            gives = String.class,
            doc = "The text of the elements with `separator` between them. It is markup if they and the separator"
                    + " are each markup or `''`.",
            example = "print [1, 'a', [2]].join('-')",
            prints = "1-a-[2]")
    public static Object join(BtArray array, @Default(",") Object separator) {
        Markup markup = JoinedMarkup.join(array, separator);
        return markup != null ? markup : joinText(array, Values.text(separator));
    }

    private static String joinText(BtArray array, String separator) {
        TextBuilder joined = TextBuilder.open();
        for (int i = 0; i < array.size(); i++) {
            Budget.poll(i);
            if (i > 0) {
                joined.append(separator);
            }
            Object ref = array.ref(i);
            if (ref == Tag.INT) {
                joined.append(array.bits(i));
            } else {
                joined.append(Values.text(ref, array.bits(i)));
            }
        }
        return joined.finish();
    }

    @Builtin(
            name = "to_string",
            gives = String.class,
            doc = "The array as JSON, indented if `mode` is `JSON_PRETTY`.",
            example = "print [1, 'a'].to_string()",
            prints = "[1,\"a\"]")
    public static Object text(BtArray array, @Default(Default.EMPTY) Object mode) {
        return JsonWriter.encode(array, mode);
    }
}
