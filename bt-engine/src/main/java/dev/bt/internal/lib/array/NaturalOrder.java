package dev.bt.internal.lib.array;

import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.exec.text.LargeNumbers;
import dev.bt.internal.lib.text.NumberMethods;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Budget;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;

/** The order of sort keys: nothing first, then Bools, numbers by value, Strings by code point, arrays of keys, and library values such as Dates. */
final class NaturalOrder {
    private static final int DEEPEST = 16;

    /** A key with more digits than its double holds. */
    private record Spelled(double rounded, String text) {}

    private NaturalOrder() {}

    /**
     * The keys that some values have. If all the Strings among them spell numbers they count as those, as for
     * {@code <}.
     */
    static Object[] keys(BtArray values) {
        Object[] keys = values.toArray();
        for (int i = 0; i < keys.length; i++) {
            Budget.poll(i);
            if (Values.isString(keys[i])) {
                if (!(NumberMethods.numberOf(keys[i]) instanceof Number number)) {
                    return values.toArray();
                }
                keys[i] = number instanceof Double rounded && LargeNumbers.isLarge(rounded)
                        ? new Spelled(rounded, keys[i].toString())
                        : number;
            }
        }
        return keys;
    }

    static int compare(Object a, Object b) {
        return compare(a, b, 0);
    }

    private static int compare(Object a, Object b, int depth) {
        if (a instanceof Number x && b instanceof Number y) {
            return NumberMethods.order(x, y);
        } else if (Values.isString(a) && Values.isString(b)) {
            return CodePoints.compare(a.toString(), b.toString());
        } else if (a instanceof BtArray x && b instanceof BtArray y) {
            return compareArrays(x, y, depth);
        }
        int order = Integer.compare(rank(a), rank(b));
        if (order == 0 && (a instanceof LibraryValue || b instanceof LibraryValue)) {
            return compareLibraryValues(exact(a), exact(b));
        }
        return order == 0 && (a instanceof Spelled || b instanceof Spelled) ? compareSpelled(a, b) : order;
    }

    private static int compareLibraryValues(Object a, Object b) {
        Double order = LibraryValues.order(a, b);
        if (order == null) {
            throw new Fault("a " + Values.typeName(a) + " and a " + Values.typeName(b) + " have no order");
        }
        // NaN comes last, as among Floats.
        return order.isNaN() ? (a instanceof LibraryValue ? -1 : 1) : (int) Math.signum(order);
    }

    /** Whether some of the values bring an order of their own, and the rest are numbers or nothing. */
    static boolean isPreferredFor(BtArray values) {
        boolean hasOwnOrder = false;
        for (int i = 0; i < values.size(); i++) {
            Object ref = values.ref(i);
            if (LibraryValues.isOrdered(ref)) {
                hasOwnOrder = true;
            } else if (!Tag.isNumber(ref) && !(ref instanceof Nil)) {
                return false;
            }
        }
        return hasOwnOrder;
    }

    private static int compareSpelled(Object a, Object b) {
        int rough = Double.compare(rounded(a), rounded(b));
        return rough != 0 ? rough : LargeNumbers.compare(exact(a), exact(b));
    }

    private static double rounded(Object key) {
        return key instanceof Spelled spelled ? spelled.rounded : Values.toFloat(key);
    }

    private static Object exact(Object key) {
        return key instanceof Spelled spelled ? spelled.text : key;
    }

    private static int compareArrays(BtArray a, BtArray b, int depth) {
        if (depth == DEEPEST) {
            throw new Fault("arrays that are cyclic, or nested more than " + DEEPEST + " deep, have no order");
        }
        Budget.poll();
        for (int i = 0; i < a.size() && i < b.size(); i++) {
            int order = compare(a.get(i), b.get(i), depth + 1);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(a.size(), b.size());
    }

    private static int rank(Object value) {
        if (value instanceof Nil) {
            return 0;
        } else if (value instanceof Boolean flag) {
            return flag ? 2 : 1;
        } else if (value instanceof Number || value instanceof Spelled || LibraryValues.numberIn(value) != null) {
            return 3;
        } else if (Values.isString(value)) {
            return 4;
        } else if (value instanceof BtArray) {
            return 5;
        } else if (LibraryValues.isOrdered(value)) {
            return 6;
        }
        throw new Fault(
                "values of type " + Values.typeName(value) + " have no order; use a number or a String from them");
    }
}
