package dev.bt.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The usual cases of reading and writing elements and fields. Compiled code tries one of these, and on null or false
 * calls the general operation. That branch is the site's own, so the JIT drops the general call where it never happens,
 * and can then share the checks of neighbouring accesses. They are terse because HotSpot stops inlining into a method
 * after 8,000 bytes in all, and inlines no more than 35 at a site that it has seen little of, such as one in an outer loop.
 */
@SuppressWarnings("NullAway") // Bits are asked for only after the reference has turned out to be a tag.
public final class Shortcuts {
    private Shortcuts() {}

    /** The tag of an element of an array of Ints or of Floats. */
    public static @Nullable Tag elementTag(Object receiver, long index) {
        return receiver instanceof BtArray array && array.has(index) ? array.tag : null;
    }

    public static @Nullable Tag elementTag(Object receiver, Object key, long index) {
        return key == Tag.INT ? elementTag(receiver, index) : null;
    }

    /** An element of an array that holds no number. */
    public static @Nullable Object element(Object receiver, long index) {
        return receiver instanceof BtArray array ? otherAt(array, index) : null;
    }

    private static @Nullable Object otherAt(BtArray array, long index) {
        return array.has(index) && array.bits == null ? array.other(array.start + (int) index) : null;
    }

    public static @Nullable Object element(Object receiver, Object key, long index) {
        return key == Tag.INT ? element(receiver, index) : null;
    }

    public static long elementBits(BtArray array, long index) {
        return array.bits[array.start + (int) index];
    }

    /** Overwrites an element of an array of Ints, Floats or Bools with one more of them. */
    public static boolean updateElement(Object receiver, long index, Object ref, long bits) {
        return receiver instanceof BtArray array && array.update(index, ref, bits);
    }

    public static boolean updateElement(Object receiver, Object key, long index, Object ref, long bits) {
        return key == Tag.INT && updateElement(receiver, index, ref, bits);
    }

    public static @Nullable Object field(Object receiver, Shape shape, int slot) {
        return receiver instanceof Fields fields && fields.shape == shape ? fields.refs[slot] : null;
    }

    /** As {@link #field}, for a slot that a site has remembered for the receiver's shape, or else -1. */
    public static @Nullable Object fieldIn(Object receiver, long slot) {
        return slot < 0 ? null : ((Fields) receiver).refs[(int) slot];
    }

    /** Whether what a field holds is its value as it stands. A function must first be bound to its receiver. */
    public static boolean isPlainValue(@Nullable Object ref) {
        return ref != null && !(ref instanceof ScriptFn);
    }

    public static long fieldBits(Fields fields, long slot) {
        return fields.bits[(int) slot];
    }

    public static @Nullable Fn method(Object receiver, Shape shape, int slot) {
        return receiver instanceof Fields fields && fields.shape == shape && fields.refs[slot] instanceof Fn own
                ? own
                : null;
    }

    /** Overwrites a number in a field with one of the same type. */
    public static boolean updateField(Object receiver, Shape shape, int slot, Object ref, long bits) {
        if (receiver instanceof Fields fields
                && fields.shape == shape
                && fields.refs[slot] == ref
                && ref instanceof Tag) {
            fields.bits[slot] = bits;
            return true;
        }
        return false;
    }
}
