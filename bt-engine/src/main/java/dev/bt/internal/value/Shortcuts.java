package dev.bt.internal.value;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.REFERENCE;
import static dev.bt.internal.linkage.Operand.SMALL_INT;

import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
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
    @Performs(
            op = Op.ELEMENT_TAG,
            takes = {REFERENCE, ONLY_INT})
    public static @Nullable Tag elementTag(Object receiver, long index) {
        return receiver instanceof BtArray array && array.has(index) ? array.tag : null;
    }

    @Performs(
            op = Op.ELEMENT_TAG,
            takes = {REFERENCE, PAIR})
    public static @Nullable Tag elementTag(Object receiver, Object key, long index) {
        return key == Tag.INT ? elementTag(receiver, index) : null;
    }

    /** An element of an array that holds no number. */
    @Performs(
            op = Op.ELEMENT,
            takes = {REFERENCE, ONLY_INT})
    public static @Nullable Object element(Object receiver, long index) {
        return receiver instanceof BtArray array ? otherAt(array, index) : null;
    }

    private static @Nullable Object otherAt(BtArray array, long index) {
        return array.has(index) && array.bits == null ? array.other(array.start + (int) index) : null;
    }

    @Performs(
            op = Op.ELEMENT,
            takes = {REFERENCE, PAIR})
    public static @Nullable Object element(Object receiver, Object key, long index) {
        return key == Tag.INT ? element(receiver, index) : null;
    }

    @Performs(
            op = Op.ELEMENT_BITS,
            takes = {REFERENCE, KNOWN_INT})
    public static long elementBits(BtArray array, long index) {
        return array.bits[array.start + (int) index];
    }

    /** Overwrites an element of an array of Ints, Floats or Bools with one more of them. */
    @Performs(
            op = Op.UPDATE_ELEMENT,
            takes = {REFERENCE, ONLY_INT, PROBED})
    public static boolean updateElement(Object receiver, long index, Object ref, long bits) {
        return receiver instanceof BtArray array && array.update(index, ref, bits);
    }

    @Performs(
            op = Op.UPDATE_ELEMENT,
            takes = {REFERENCE, PAIR, PROBED})
    public static boolean updateElement(Object receiver, Object key, long index, Object ref, long bits) {
        return key == Tag.INT && updateElement(receiver, index, ref, bits);
    }

    @Performs(
            op = Op.FIELD,
            takes = {REFERENCE, BOXED, SMALL_INT})
    public static @Nullable Object field(Object receiver, Shape shape, int slot) {
        return receiver instanceof Fields fields && fields.shape == shape ? fields.refs[slot] : null;
    }

    /** As {@link #field}, for a slot that a site has remembered for the receiver's shape, or else -1. */
    @Performs(
            op = Op.FIELD_IN,
            takes = {REFERENCE, KNOWN_INT})
    public static @Nullable Object fieldIn(Object receiver, long slot) {
        return slot < 0 ? null : ((Fields) receiver).refs[(int) slot];
    }

    @Performs(
            op = Op.FIELD_BITS,
            takes = {REFERENCE, KNOWN_INT})
    public static long fieldBits(Fields fields, long slot) {
        return fields.bits[(int) slot];
    }

    /** Overwrites a number in a field with one of the same type. */
    @Performs(
            op = Op.UPDATE_FIELD,
            takes = {REFERENCE, BOXED, SMALL_INT, PAIR})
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
