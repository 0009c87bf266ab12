package dev.bt.internal.value;

/** An object whose values are computed when they are first read, so that a script pays only for what it uses. */
public abstract class LazyObject extends BtObject {
    protected LazyObject(Shape shape) {
        super(shape, shape.size());
    }

    /** The first value of one of the shape's keys. */
    protected abstract Object compute(String key);

    @Override
    public final boolean isUntouched(String key) {
        int slot = shape.slotOf(key);
        return slot >= 0 && refs[slot] == null;
    }

    @Override
    final Object fill(int slot) {
        Object value = compute(shape.keys.keyAt(slot));
        storeValue(slot, value);
        return value;
    }

    @Override
    public final BtObject copy(int more) {
        BtObject copy = new BtObject();
        for (int i = 0; i < size(); i++) {
            copy.putEntryAt(this, i);
        }
        return copy;
    }
}
