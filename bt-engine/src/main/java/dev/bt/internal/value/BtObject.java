package dev.bt.internal.value;

import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptObject;
import org.jspecify.annotations.Nullable;

/** An Object: String keys in insertion order. */
public class BtObject extends Fields implements ScriptObject {
    public BtObject() {
        super(Shape.OBJECT, 0);
    }

    /** An object whose {@code size} slots the caller fills next. */
    public BtObject(Shape shape, int size) {
        super(shape, size);
    }

    /** An object that takes over the pairs of its slots; {@code bits} may be null if none is a number. */
    public BtObject(Shape shape, Object[] refs, long @Nullable [] bits) {
        super(shape, refs, bits);
    }

    private BtObject(BtObject original, int more) {
        super(original, more);
    }

    /** An object with one value for each key of {@code shape}: the quick way to make many rows. */
    public static BtObject of(Shape shape, Object... values) {
        BtObject object = new BtObject(shape, values.length);
        for (int slot = 0; slot < values.length; slot++) {
            object.storeValue(slot, values[slot]);
        }
        return object;
    }

    @Override
    public final Object getOrEmpty(String key) {
        Object value = get(key);
        return value == null ? Nil.EMPTY : value;
    }

    @Override
    public final String textOr(String key, String otherwise) {
        Object value = getOrEmpty(key);
        return value instanceof Nil ? otherwise : Values.text(value);
    }

    @Override
    public final BtObject put(String key, Object value) {
        storeValue(slotFor(key), value);
        return this;
    }

    /** Puts the entry at a position of another object, without boxing its value. */
    public final void putEntryAt(Fields source, int position) {
        String key = source.keyAt(position);
        Object ref = source.refs[position];
        if (ref == null) {
            put(key, source.valueAt(position));
        } else {
            long number = source.bitsIn(position);
            store(slotFor(key), ref, number);
        }
    }

    /** The slot of a key, which is added if need be. */
    public final int slotFor(String key) {
        Shape longer = shape.likelyWith(key);
        int slot = longer != null ? size() : shape.slotOf(key);
        if (longer != null) {
            extend(longer, slot);
        }
        return slot >= 0 ? slot : addKey(key, false);
    }

    /** The slot of the key that spells {@code key}, which is added if need be. */
    public final int slotFor(long key) {
        int slot = slotOf(key);
        if (slot >= 0) {
            return slot;
        }
        reserve(shape.keys.end());
        return ownShape().keys.add(key);
    }

    /** The slot of the key that is the text of a pair, which is added if need be. */
    public final int slotFor(Object key, long keyBits) {
        return key == Tag.INT ? slotFor(keyBits) : slotFor(Values.text(key, keyBits));
    }

    /** The slot of the key that spells {@code key}, or -1. */
    public final int slotOf(long key) {
        return shape.keys.find(key);
    }

    @Override
    public final @Nullable Object remove(String key) {
        int slot = shape.slotOf(key);
        if (slot < 0) {
            return null;
        }
        Object value = refs[slot] == null ? Nil.EMPTY : valueIn(slot);
        removeSlot(slot);
        return value;
    }

    /** Removes the key in a slot that the shape has named. */
    public final void removeSlot(int slot) {
        KeyTable keys = ownShape().keys;
        keys.remove(slot);
        refs[slot] = null;
        if (keys.hasManyGaps()) {
            compact();
        }
    }

    public final void clear() {
        shape = Shape.OBJECT;
        resize(0);
    }

    /** A shallow copy. */
    public final BtObject copy() {
        return copy(0);
    }

    /** A shallow copy with room for some more keys. */
    public BtObject copy(int more) {
        return new BtObject(this, more);
    }

    /** Whether {@code use} without a list imports this key. */
    public boolean isImportedByUse(String key) {
        return true;
    }
}
