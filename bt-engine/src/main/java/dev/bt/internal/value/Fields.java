package dev.bt.internal.value;

import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values under the keys of a {@link Shape}: what objects and instances have in common. */
public abstract class Fields {
    private static final Object[] NO_REFS = {};
    private static final int FIRST_SLOTS = 8;

    Shape shape;

    /** A null slot is removed or, in a {@link LazyObject}, not computed yet. */
    @Nullable
    Object[] refs;

    long @Nullable [] bits;

    Fields(Shape shape, int capacity) {
        this(shape, capacity == 0 ? NO_REFS : new Object[capacity], null);
    }

    Fields(Shape shape, @Nullable Object[] refs, long @Nullable [] bits) {
        this.shape = shape;
        this.refs = refs;
        this.bits = bits;
    }

    /** A shallow copy of {@code original}, whose values are all computed, with room for {@code more}. */
    Fields(Fields original, int more) {
        original.compact();
        this.shape = original.shape.lend();
        this.refs = Arrays.copyOf(original.refs, original.size() + more);
        this.bits = original.bits == null ? null : Arrays.copyOf(original.bits, refs.length);
    }

    public final Shape shape() {
        return shape;
    }

    public final int size() {
        return shape.size();
    }

    /** The key at a position in {@code 0..size-1}. */
    public final String keyAt(int position) {
        compact();
        return shape.keys.keyAt(position);
    }

    /** The value at a position in {@code 0..size-1}. */
    public final Object valueAt(int position) {
        compact();
        return valueIn(position);
    }

    /** A new array of the values. */
    public final BtArray values() {
        compact();
        int size = size();
        int alike = 0;
        while (alike < size && refs[alike] == refs[0]) {
            alike++;
        }
        if (size > 0 && alike == size && refs[0] instanceof Tag tag && bits != null) {
            return BtArray.ofNumbers(tag, Arrays.copyOf(bits, size));
        }
        BtArray values = new BtArray(size);
        for (int i = 0; i < size; i++) {
            pushValueAt(i, values);
        }
        return values;
    }

    /** Appends {@link #valueAt} to an array, without boxing it. */
    public final void pushValueAt(int position, BtArray array) {
        compact();
        Object ref = refs[position];
        if (ref == null) {
            array.add(fill(position));
        } else {
            array.push(ref, bitsIn(position));
        }
    }

    public final boolean has(String key) {
        return shape.slotOf(key) >= 0;
    }

    /** The stored value, or null if there is no such key. */
    public final @Nullable Object get(String key) {
        int slot = shape.slotOf(key);
        return slot < 0 ? null : valueIn(slot);
    }

    /** The value in a slot that the shape has named. */
    public final Object valueIn(int slot) {
        Object ref = refs[slot];
        return ref == null ? fill(slot) : Tag.box(ref, bitsIn(slot));
    }

    /** The reference in a slot, or null if only {@link #valueIn} can tell. */
    public final @Nullable Object refIn(int slot) {
        return refs[slot];
    }

    /** The bits of the pair in a slot. */
    public final long bitsIn(int slot) {
        return bits == null ? 0 : bits[slot];
    }

    /** The pair in a slot, or null if only {@link #valueIn} can tell. */
    public final @Nullable Object load(int slot, Register register) {
        long[] numbers = bits;
        if (numbers != null) {
            register.bits = numbers[slot];
        }
        return refs[slot];
    }

    /** Puts a pair in a slot. */
    public final void store(int slot, Object ref, long number) {
        // Skipping a needless store also skips the collector's write barrier.
        if (refs[slot] != ref) {
            refs[slot] = ref;
        }
        if (Tag.isNumber(ref)) {
            if (bits == null) {
                bits = new long[refs.length];
            }
            bits[slot] = number;
        }
    }

    /** Takes on a shared shape that has one more key, whose slot is {@code slot}. */
    public final void extend(Shape longer, int slot) {
        reserve(slot);
        shape = longer;
    }

    /** Gives a slot to a new key that is not spelled out in the source. */
    public final int addKey(String key, boolean isPrivate) {
        int slot = reserve(shape.keys.end());
        Shape longer = isPrivate ? null : shape.withComputed(key);
        if (longer != null) {
            shape = longer;
            return slot;
        }
        ownShape().add(key, isPrivate);
        return slot;
    }

    /** Computes and stores the value of a null slot. */
    Object fill(int slot) {
        return Nil.EMPTY;
    }

    final void storeValue(int slot, Object value) {
        store(slot, Tag.refOf(value), Tag.bitsOf(value));
    }

    @SuppressWarnings("ReferenceEquality") // It only saves a store.
    final Shape ownShape() {
        Shape owned = shape.owned();
        if (shape != owned) {
            shape = owned;
        }
        return owned;
    }

    /** Makes room before a key is added, so that a refusal leaves the keys as they were. */
    final int reserve(int slot) {
        if (slot >= refs.length) {
            Limits.checkObject(slot + 1L);
            resize(Math.max(FIRST_SLOTS, slot * 2));
        }
        return slot;
    }

    /** Closes the gaps that removed keys left, so that slots are positions. */
    final void compact() {
        KeyTable keys = shape.keys;
        if (keys.size() == keys.end()) {
            return;
        }
        int kept = 0;
        for (int slot = 0; slot < keys.end(); slot++) {
            if (!keys.isRemoved(slot)) {
                if (bits != null) {
                    bits[kept] = bits[slot];
                }
                refs[kept++] = refs[slot];
            }
        }
        Arrays.fill(refs, kept, keys.end(), null);
        if (KeyTable.isTooRoomy(refs.length, kept)) {
            resize(kept * 2);
        }
        keys.compact();
    }

    final void resize(int capacity) {
        refs = Arrays.copyOf(refs, capacity);
        if (bits != null) {
            bits = Arrays.copyOf(bits, capacity);
        }
    }
}
