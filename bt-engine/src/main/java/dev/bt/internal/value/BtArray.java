package dev.bt.internal.value;

import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import dev.bt.spi.value.ScriptArray;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An Array. Its storage follows its contents: only {@code bits} while all elements are Ints or all are Floats, only
 * {@code flags} while all are Bools, and otherwise {@code refs}, with {@code bits} beside them once there is a number.
 */
public final class BtArray implements ScriptArray {
    private static final int FIRST_CAPACITY = 8;
    private static final int BORROWED = Integer.MAX_VALUE;

    private @Nullable Object @Nullable [] refs;
    long @Nullable [] bits;
    private boolean @Nullable [] flags;

    /** The tag of every element while there are only {@code bits}, and otherwise null. */
    @Nullable
    Tag tag;

    /** Where the first element lies, so that both ends work as a queue. */
    int start;

    int size;

    /** The length of the storage; until there is any, minus the length that it should get. */
    private int capacity;

    /** Snapshots read the storage below this position, so it is copied before anything there changes. */
    private int sharedEnd;

    public BtArray() {}

    /** An array with room for {@code expected} elements. */
    public BtArray(int expected) {
        Limits.checkArray(expected);
        capacity = -expected;
    }

    public static BtArray of(Object... values) {
        BtArray array = new BtArray(values.length);
        for (Object value : values) {
            array.add(value);
        }
        return array;
    }

    /** An array that takes over values of which none is a number. */
    public static BtArray ofOthers(Object[] values) {
        return ofOthers(values, values.length);
    }

    /** As {@link #ofOthers(Object[])}, for the first {@code size} of them. */
    public static BtArray ofOthers(Object[] values, int size) {
        BtArray array = new BtArray();
        array.refs = values;
        array.size = size;
        array.capacity = values.length;
        return array;
    }

    /** An array that takes over the bits of numbers which all have one tag. */
    public static BtArray ofNumbers(Tag tag, long[] numbers) {
        BtArray array = new BtArray();
        array.tag = tag;
        array.bits = numbers;
        array.size = numbers.length;
        array.capacity = numbers.length;
        return array;
    }

    public static BtArray copyOf(Collection<?> values) {
        return of(values.toArray());
    }

    @Override
    public int size() {
        return size;
    }

    public boolean has(long index) {
        return index >= 0 && index < size;
    }

    /** The element at an index in {@code 0..size-1}. */
    @Override
    public Object get(int index) {
        int at = start + Objects.checkIndex(index, size);
        return Tag.box(refAt(at), bits == null ? 0 : bits[at]);
    }

    /** The pair at an index in {@code 0..size-1}. */
    public Object load(int index, Register register) {
        int at = start + index;
        long[] numbers = bits;
        if (numbers != null) {
            register.bits = numbers[at];
        }
        return refAt(at);
    }

    /** The reference of the pair at an index in {@code 0..size-1}. */
    public Object ref(int index) {
        return refAt(start + index);
    }

    /** The bits of the pair at an index in {@code 0..size-1}. */
    public long bits(int index) {
        return bits == null ? 0 : bits[start + index];
    }

    private Object refAt(int at) {
        return tag != null ? tag : other(at);
    }

    /** The reference at a position of storage that is not only bits. */
    @SuppressWarnings("NullAway") // Every position between the ends holds a value.
    Object other(int at) {
        return refs != null ? refs[at] : flags[at] ? Boolean.TRUE : Boolean.FALSE;
    }

    /** Replaces the element at an index in {@code 0..size-1}. */
    public void set(int index, Object value) {
        store(Objects.checkIndex(index, size), Tag.refOf(value), Tag.bitsOf(value));
    }

    /** Replaces the pair at an index in {@code 0..size-1}. */
    public void store(int index, Object ref, long number) {
        if (start + index < sharedEnd) {
            relocate(0, size);
        }
        put(start + index, ref, number);
    }

    /** As {@link #store} if there is such an element and that takes no more than overwriting a primitive; otherwise it gives false. */
    boolean update(long index, Object ref, long number) {
        int at = start + (int) index;
        return has(index) && at >= sharedEnd && putPrimitive(at, ref, number);
    }

    @Override
    public BtArray add(Object value) {
        return push(Tag.refOf(value), Tag.bitsOf(value));
    }

    /** Appends a pair. */
    public BtArray push(Object ref, long number) {
        int at = start + size;
        if (at >= capacity || at < sharedEnd) {
            at = makeRoomFor(ref);
        }
        put(at, ref, number);
        size++;
        return this;
    }

    /** Appends the elements of {@code source} from {@code from} up to {@code to}. */
    public BtArray addAll(BtArray source, int from, int to) {
        Limits.checkArray((long) size + to - from);
        for (int i = from; i < to; i++) {
            if (size > 0 && isStoredLike(source)) {
                copyToEnd(source, i, to - i);
                break;
            }
            push(source.ref(i), source.bits(i));
        }
        return this;
    }

    private boolean isStoredLike(BtArray other) {
        return tag == other.tag && (flags == null) == (other.flags == null) && (bits != null || other.bits == null);
    }

    private void copyToEnd(BtArray source, int from, int count) {
        if (start + size + count > capacity || start + size < sharedEnd) {
            relocate(0, Math.max(size + count, Limits.grownArray(size)));
        }
        copy(source, source.start + from, start + size, count);
        size += count;
    }

    /** A new array of the elements from {@code from} up to {@code to}. */
    public BtArray slice(int from, int to) {
        Objects.checkFromToIndex(from, to, size);
        BtArray slice = view(from, to);
        slice.relocate(0, to - from);
        return slice;
    }

    /** A shallow copy that costs nothing until either array changes. */
    public BtArray snapshot() {
        sharedEnd = Math.max(sharedEnd, start + size);
        return view(0, size);
    }

    /** Takes the storage of an array that nobody uses afterwards. */
    public void takeOver(BtArray other) {
        borrow(other, 0, other.size);
        sharedEnd = other.sharedEnd;
    }

    /**
     * Replaces {@code removed} elements at {@code index} by {@code inserted}. It moves the shorter side, so it takes
     * constant time at either end.
     */
    public void splice(int index, int removed, Object... inserted) {
        Objects.checkFromIndexSize(index, removed, size);
        int growth = inserted.length - removed;
        int tail = size - index - removed;
        if (tail == 0) {
            release(start + index, start + size);
            size = index;
            for (Object value : inserted) {
                add(value);
            }
            return;
        }
        Limits.checkArray((long) size + growth);
        if (index < tail) {
            moveHead(index, growth);
        } else {
            moveTail(tail, growth);
        }
        size += growth;
        for (int i = 0; i < inserted.length; i++) {
            set(index + i, inserted[i]);
        }
    }

    /** Removes the last element, of which there must be one. */
    public void dropLast() {
        size--;
        release(start + size, start + size + 1);
    }

    /** Removes the first element, of which there must be one. */
    public void dropFirst() {
        release(start, start + 1);
        start++;
        size--;
    }

    public void reverse() {
        if (sharedEnd > start) {
            relocate(0, size);
        }
        for (int low = start, high = start + size - 1; low < high; low++, high--) {
            if (refs != null) {
                Object ref = refs[low];
                refs[low] = refs[high];
                refs[high] = ref;
            }
            if (bits != null) {
                long number = bits[low];
                bits[low] = bits[high];
                bits[high] = number;
            }
            if (flags != null) {
                boolean flag = flags[low];
                flags[low] = flags[high];
                flags[high] = flag;
            }
        }
    }

    public void clear() {
        borrow(new BtArray(), 0, 0);
    }

    @Override
    public Object[] toArray() {
        Object[] values = new Object[size];
        for (int i = 0; i < size; i++) {
            values[i] = get(i);
        }
        return values;
    }

    private void put(int at, Object ref, long number) {
        if (!putPrimitive(at, ref, number)) {
            putMixed(at, ref, number);
        }
    }

    private boolean putPrimitive(int at, Object ref, long number) {
        if (ref == tag && bits != null) {
            bits[at] = number;
            return true;
        }
        if (ref instanceof Boolean flag && flags != null) {
            flags[at] = flag;
            return true;
        }
        return false;
    }

    private void putMixed(int at, Object ref, long number) {
        @Nullable Object[] mixed = refs != null ? refs : generalise();
        // Skipping a needless store also skips the collector's write barrier.
        if (mixed[at] != ref) {
            mixed[at] = ref;
        }
        if (Tag.isNumber(ref)) {
            if (bits == null) {
                bits = new long[capacity];
            }
            bits[at] = number;
        }
    }

    private @Nullable Object[] generalise() {
        @Nullable Object[] mixed = new Object[capacity];
        for (int at = start; at < start + size; at++) {
            mixed[at] = refAt(at);
        }
        flags = null;
        tag = null;
        refs = mixed;
        return mixed;
    }

    /** Gives the position for one more element, which chooses the storage if it is the first. */
    private int makeRoomFor(Object ref) {
        if (size > 0) {
            Limits.checkArray(size + 1L);
            relocate(0, Math.max(FIRST_CAPACITY, Limits.grownArray(size)));
            return size;
        }
        capacity = capacity < 0 ? -capacity : FIRST_CAPACITY;
        start = 0;
        sharedEnd = 0;
        refs = null;
        bits = null;
        flags = null;
        tag = null;
        if (ref instanceof Tag numberTag) {
            tag = numberTag;
            bits = new long[capacity];
        } else if (ref instanceof Boolean) {
            flags = new boolean[capacity];
        } else {
            refs = new Object[capacity];
        }
        return 0;
    }

    private void moveHead(int count, int growth) {
        if (growth > start) {
            int room = growth + size / 2;
            relocate(room, room + size);
        } else if (sharedEnd > 0 && (count > 0 || growth > 0)) {
            relocate(start, start + size);
        }
        copy(this, start, start - growth, count);
        release(start, start - growth);
        start -= growth;
        fillGap(start + count, growth);
    }

    private void moveTail(int count, int growth) {
        if (sharedEnd > 0 || start + size + growth > capacity) {
            relocate(0, Math.max(size + growth, Limits.grownArray(size)));
        }
        int end = start + size;
        copy(this, end - count, end - count + growth, count);
        release(end + growth, end);
        fillGap(end - count, growth);
    }

    private void fillGap(int at, int count) {
        if (refs != null && count > 0) {
            Arrays.fill(refs, at, at + count, Nil.NULL);
        }
    }

    /** Lets the collector have what lies at positions that no longer count. */
    private void release(int from, int to) {
        if (refs != null) {
            for (int at = Math.max(from, sharedEnd); at < to; at++) {
                refs[at] = null;
            }
        }
    }

    /** Copies positions of storage from this array, or from one that is stored like it. */
    private void copy(BtArray source, int from, int to, int count) {
        if (count == 0) {
            return;
        }
        if (source.refs != null) {
            System.arraycopy(source.refs, from, refs, to, count);
        }
        if (source.bits != null) {
            System.arraycopy(source.bits, from, bits, to, count);
        }
        if (source.flags != null) {
            System.arraycopy(source.flags, from, flags, to, count);
        }
    }

    /** Moves the elements into storage of their own. */
    private void relocate(int newStart, int newCapacity) {
        if (refs != null) {
            refs = copyInto(refs, new Object[newCapacity], newStart);
        }
        if (bits != null) {
            bits = copyInto(bits, new long[newCapacity], newStart);
        }
        if (flags != null) {
            flags = copyInto(flags, new boolean[newCapacity], newStart);
        }
        start = newStart;
        capacity = newCapacity;
        sharedEnd = 0;
    }

    private <T> T copyInto(T storage, T copy, int newStart) {
        System.arraycopy(storage, start, copy, newStart, size);
        return copy;
    }

    private BtArray view(int from, int to) {
        BtArray view = new BtArray();
        view.borrow(this, from, to);
        return view;
    }

    private void borrow(BtArray owner, int from, int to) {
        refs = owner.refs;
        bits = owner.bits;
        flags = owner.flags;
        tag = owner.tag;
        start = owner.start + from;
        size = to - from;
        capacity = Math.max(0, owner.capacity);
        sharedEnd = BORROWED;
    }
}
