package dev.bt.internal.lib.array;

import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Instance;
import dev.bt.internal.value.Nesting;
import dev.bt.internal.value.Tag;
import dev.bt.spi.value.Limits;

/** One copy of a value with all the containers in it. */
final class DeepCopy {
    private final Nesting nesting = new Nesting("cannot be cloned");

    /** A container that is reached twice is copied twice, so a small value can have a vast copy. */
    private long copied;

    Object of(Object value) {
        if (!(value instanceof BtArray || value instanceof Fields)) {
            return value;
        }
        nesting.enter(value);
        Object copy = value instanceof BtArray array ? ofArray(array) : ofFields((Fields) value);
        nesting.leave();
        return copy;
    }

    private BtArray ofArray(BtArray array) {
        count(array.size());
        BtArray copy = array.slice(0, array.size());
        for (int i = 0; i < copy.size(); i++) {
            Object element = of(copy.ref(i));
            if (element != copy.ref(i)) {
                copy.store(i, element, 0);
            }
        }
        return copy;
    }

    private Fields ofFields(Fields fields) {
        count(fields.size());
        Fields copy = fields instanceof BtObject object ? object.copy() : ((Instance) fields).copy();
        for (int slot = 0; slot < copy.size(); slot++) {
            Object ref = copy.refIn(slot);
            if (ref != null && !Tag.isNumber(ref)) {
                copy.store(slot, of(ref), 0);
            }
        }
        return copy;
    }

    private void count(int elements) {
        copied += elements;
        Limits.checkArray(copied);
    }
}
