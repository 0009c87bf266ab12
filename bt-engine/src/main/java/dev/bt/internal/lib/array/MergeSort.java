package dev.bt.internal.lib.array;

import dev.bt.internal.value.BtArray;
import dev.bt.spi.value.Budget;

/**
 * A stable bottom-up merge sort of numbers or indexes. Scripts can observe its exact sequence of comparisons, and
 * unlike the JDK's sort it never objects to an inconsistent order.
 */
abstract class MergeSort {
    /** Whether {@code a}, which comes first now, stays before {@code b}. */
    abstract boolean keepsOrder(long a, long b);

    /** The items in order, in the same array or another. */
    final long[] sort(long[] items) {
        long[] from = items;
        long[] to = new long[items.length];
        for (int width = 1; width < items.length; width *= 2) {
            for (int start = 0; start < items.length; start += 2 * width) {
                merge(
                        from,
                        to,
                        start,
                        Math.min(start + width, items.length),
                        Math.min(start + 2 * width, items.length));
            }
            long[] merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    /** A new array of the elements, in the order that this sort gives to their indexes. */
    final BtArray arrange(BtArray elements) {
        long[] indexes = new long[elements.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = i;
        }
        BtArray arranged = new BtArray(indexes.length);
        for (long index : sort(indexes)) {
            arranged.push(elements.ref((int) index), elements.bits((int) index));
        }
        return arranged;
    }

    private void merge(long[] from, long[] to, int start, int middle, int end) {
        int left = start;
        int right = middle;
        int next = start;
        while (left < middle && right < end) {
            Budget.poll(next >> 1);
            to[next++] = keepsOrder(from[left], from[right]) ? from[left++] : from[right++];
        }
        while (left < middle) {
            to[next++] = from[left++];
        }
        while (right < end) {
            to[next++] = from[right++];
        }
    }
}
