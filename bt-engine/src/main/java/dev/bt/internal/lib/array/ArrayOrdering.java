package dev.bt.internal.lib.array;

import dev.bt.annot.Builtin;
import dev.bt.annot.MethodsOf;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.lib.decimal.Decimal;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Thrown;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.Operator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The array methods that sort, and those that sum up. */
@MethodsOf(BtArray.class)
public final class ArrayOrdering {
    private ArrayOrdering() {}

    @Builtin(
            name = "sort",
            doc = "Sorts the array in place, stably, and gives it. `compare(a, b)` gives more than 0 to put `b`"
                    + " first. Without it the order is that of the elements' text, so 10 comes before 9."
                    + " Decimals and Dates, however, sort by value.",
            example = "print [[10, 9].sort(), [10, 9].sort((a, b) -> a - b)]",
            prints = "[[10,9],[9,10]]")
    public static BtArray sort(BtArray array, Run run, @Nullable Object compare) {
        if (compare instanceof Fn function) {
            array.takeOver(byCallback(array.snapshot(), new Callback(run, function)));
        } else if (compare == null || compare instanceof Nil) {
            BtArray elements = array.snapshot();
            array.takeOver(
                    NaturalOrder.isPreferredFor(elements)
                            ? byKeys(elements.toArray()).arrange(elements)
                            : byText(elements));
        } else {
            throw new Fault("sort() needs a function for 'compare', found " + Values.typeName(compare));
        }
        return array;
    }

    private static BtArray byText(BtArray elements) {
        String[] keys = new String[elements.size()];
        for (int i = 0; i < keys.length; i++) {
            Budget.poll(i);
            keys[i] = Values.text(elements.ref(i), elements.bits(i));
        }
        return byTextKeys(keys).arrange(elements);
    }

    /** Most pairs differ in their first characters, which are compared as numbers. */
    private static MergeSort byTextKeys(String[] keys) {
        long[] heads = new long[keys.length];
        boolean hasPairs = false;
        for (int i = 0; i < keys.length; i++) {
            Budget.poll(i);
            hasPairs |= keys[i].codePointCount(0, keys[i].length()) != keys[i].length();
            heads[i] = head(keys[i]);
        }
        if (hasPairs) {
            return new MergeSort() {
                @Override
                boolean keepsOrder(long a, long b) {
                    return CodePoints.compare(keys[(int) a], keys[(int) b]) <= 0;
                }
            };
        }
        return new MergeSort() {
            @Override
            boolean keepsOrder(long a, long b) {
                long left = heads[(int) a];
                long right = heads[(int) b];
                return left != right ? left < right : keys[(int) a].compareTo(keys[(int) b]) <= 0;
            }
        };
    }

    /** As many UTF-16 units as a long holds, in a form that orders as they do. */
    private static long head(String text) {
        long units = 0;
        for (int i = 0; i < Long.SIZE / Character.SIZE; i++) {
            units = units << Character.SIZE | (i < text.length() ? text.charAt(i) : 0);
        }
        return units ^ Long.MIN_VALUE;
    }

    private static BtArray byCallback(BtArray elements, Callback compare) {
        Tag tag = commonTag(elements);
        if (tag != null) {
            return numbersByCallback(elements, tag, compare);
        }
        return new MergeSort() {
            @Override
            boolean keepsOrder(long a, long b) {
                return compare.keepsOrder(
                        elements.ref((int) a), elements.bits((int) a), elements.ref((int) b), elements.bits((int) b));
            }
        }.arrange(elements);
    }

    /** Moves the numbers themselves, which reads memory in order where indexes would jump about. */
    private static BtArray numbersByCallback(BtArray elements, Tag tag, Callback compare) {
        long[] numbers = new long[elements.size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = elements.bits(i);
        }
        MergeSort order = new MergeSort() {
            @Override
            boolean keepsOrder(long a, long b) {
                return compare.keepsOrder(tag, a, tag, b);
            }
        };
        return BtArray.ofNumbers(tag, order.sort(numbers));
    }

    /** The tag of the elements if all are Ints or all are Floats, and otherwise null. */
    private static @Nullable Tag commonTag(BtArray elements) {
        Tag tag = elements.size() > 0 && elements.ref(0) instanceof Tag first ? first : null;
        for (int i = 1; tag != null && i < elements.size(); i++) {
            tag = elements.ref(i) == tag ? tag : null;
        }
        return tag;
    }

    @Builtin(
            name = "sort_by",
            doc = "Sorts the array in place, stably, by the key that `f` gives for each element, and gives it."
                    + " `null` and `empty` come first, then Bools, numbers by value, Strings by code point and"
                    + " Dates by instant. An"
                    + " array as the key sorts by several keys."
                    + " If every key that is a String spells a number, they sort as numbers.",
            example = "print ['ccc', 'b', 'a'].sort_by(s -> [s.len(), s])",
            prints = "[\"a\",\"b\",\"ccc\"]")
    public static BtArray sortBy(BtArray array, Run run, Fn f) {
        BtArray elements = array.snapshot();
        BtArray keys = ArrayCallbacks.map(array, run, f);
        Tag tag = commonTag(keys);
        array.takeOver((tag != null ? byNumberKeys(keys, tag) : byKeys(NaturalOrder.keys(keys))).arrange(elements));
        return array;
    }

    private static MergeSort byNumberKeys(BtArray keys, Tag tag) {
        long[] ranks = new long[keys.size()];
        for (int i = 0; i < ranks.length; i++) {
            ranks[i] = tag == Tag.INT ? keys.bits(i) : rank(Double.longBitsToDouble(keys.bits(i)));
        }
        return new MergeSort() {
            @Override
            boolean keepsOrder(long a, long b) {
                return ranks[(int) a] <= ranks[(int) b];
            }
        };
    }

    /** A long that orders as the Float does, with -0 as 0 and NaN last. */
    private static long rank(double number) {
        long bits = Double.doubleToLongBits(number + 0.0);
        return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
    }

    private static MergeSort byKeys(Object[] keys) {
        int strings = 0;
        while (strings < keys.length && keys[strings] instanceof String) {
            strings++;
        }
        if (strings == keys.length) {
            return byTextKeys(Arrays.copyOf(keys, strings, String[].class));
        }
        return new MergeSort() {
            @Override
            boolean keepsOrder(long a, long b) {
                return NaturalOrder.compare(keys[(int) a], keys[(int) b]) <= 0;
            }
        };
    }

    @Builtin(
            name = "min",
            doc = "The least element in the order of `sort_by`, or `empty`. It skips `null` and `empty`.",
            example = "print [10, 9.5, null].min()",
            prints = "9.5")
    public static @Nullable Object min(BtArray array) {
        return extreme(array, -1);
    }

    @Builtin(
            name = "max",
            doc = "The greatest element in the order of `sort_by`, or `empty`. It skips `null` and `empty`.",
            example = "print [10, 9.5].max()",
            prints = "10")
    public static @Nullable Object max(BtArray array) {
        return extreme(array, 1);
    }

    private static @Nullable Object extreme(BtArray array, int direction) {
        if (commonTag(array) == Tag.INT) {
            long best = array.bits(0);
            for (int i = 1; i < array.size(); i++) {
                best = direction < 0 ? Math.min(best, array.bits(i)) : Math.max(best, array.bits(i));
            }
            return best;
        }
        Object[] keys = NaturalOrder.keys(array);
        int best = -1;
        for (int i = 0; i < keys.length; i++) {
            if (!(keys[i] instanceof Nil) && (best < 0 || NaturalOrder.compare(keys[i], keys[best]) * direction > 0)) {
                best = i;
            }
        }
        return ArrayMethods.element(array, best);
    }

    @Builtin(
            name = "sum",
            doc = "The total of the elements: an Int if all are, a Decimal if any is, otherwise a Float."
                    + " A String counts as the number"
                    + " that it spells, `null` and `empty` are skipped, and anything that is no number is an error.",
            example = "print [1, 2.5, '3', null].sum()",
            prints = "6.5")
    public static Object sum(BtArray array) {
        for (int i = 0; i < array.size(); i++) {
            if (!Tag.isNumber(array.ref(i)) && array.ref(i) instanceof LibraryValue first) {
                return sumFrom(first, i, array);
            }
        }
        long whole = 0;
        double total = 0;
        boolean isFloat = false;
        for (int i = 0; i < array.size(); i++) {
            Object ref = array.ref(i);
            long bits = array.bits(i);
            if (!Tag.isNumber(ref)) {
                Budget.poll(i);
                Object number = summand(ref, i);
                ref = Tag.refOf(number);
                bits = Tag.bitsOf(number);
            }
            if (ref == Tag.INT && !isFloat) {
                whole = add(whole, bits);
            } else {
                total = (isFloat ? total : (double) whole) + Values.toFloat(ref, bits);
                isFloat = true;
            }
        }
        return isFloat ? (Object) total : (Object) whole;
    }

    /** Starts from a library value, so that no Floats are added to each other and rounded before it has its say. */
    private static Object sumFrom(LibraryValue first, int position, BtArray array) {
        if (first.operate(Operator.ADD, 0L, true) == null && first.operate(Operator.ADD, first, true) == null) {
            return summand(first, position);
        }
        Object total = first;
        for (int i = 0; i < array.size(); i++) {
            Budget.poll(i);
            Object element = array.get(i);
            if (i != position && !(element instanceof Nil)) {
                Object exact = Values.isString(element) ? Decimal.from(element) : null;
                Object next = exact != null ? exact : element instanceof LibraryValue ? element : summand(element, i);
                total = LibraryValues.operate(Operator.ADD, total, next);
                if (total == null) {
                    throw new Fault("sum() cannot add the " + Values.typeName(element) + " at index " + i + " to a "
                            + first.typeName());
                }
            }
        }
        return total;
    }

    private static long add(long a, long b) {
        try {
            return Math.addExact(a, b);
        } catch (ArithmeticException overflow) {
            throw Thrown.outside("number", "sum() overflows: the total does not fit an Int", null);
        }
    }

    private static Object summand(Object value, int index) {
        Object number = value instanceof Nil ? (Object) 0L : NumberMethods.numberOf(value);
        if (number == Nil.NULL) {
            throw NumberMethods.notANumber(
                    "sum() needs numbers, but the " + Values.typeName(value) + " at index " + index + " is none",
                    value);
        }
        return number;
    }
}
