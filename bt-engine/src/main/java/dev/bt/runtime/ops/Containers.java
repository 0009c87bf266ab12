package dev.bt.runtime.ops;

import dev.bt.runtime.BtArray;
import dev.bt.runtime.BtClass;
import dev.bt.runtime.BtObject;
import dev.bt.runtime.Fields;
import dev.bt.runtime.Instance;
import dev.bt.runtime.Nil;
import dev.bt.runtime.OperandFault;
import dev.bt.runtime.Run;
import dev.bt.runtime.Shape;
import dev.bt.runtime.Values;
import org.jspecify.annotations.Nullable;

/** Builds the values of literals and takes containers apart. */
public final class Containers {
    private Containers() {}

    public static BtArray newArray(int size) {
        return new BtArray(size);
    }

    public static BtArray push(BtArray array, Object ref, long bits) {
        return array.push(ref, bits);
    }

    /** A new array of a literal's constant elements. */
    public static BtArray copyArray(BtArray constants) {
        return constants.snapshot();
    }

    public static Fields newObject(Shape shape, int size) {
        return new BtObject(shape, size);
    }

    public static Object[] newRefs(int size) {
        return new Object[size];
    }

    public static long[] newBits(int size) {
        return new long[size];
    }

    public static Object[] put(Object[] refs, int slot, Object ref) {
        refs[slot] = ref;
        return refs;
    }

    public static long[] put(long[] bits, int slot, long number) {
        bits[slot] = number;
        return bits;
    }

    public static Fields filledObject(Shape shape, long @Nullable [] bits, Object[] refs) {
        return new BtObject(shape, refs, bits);
    }

    public static Fields newMembers(Shape shape) {
        return new Instance(shape);
    }

    public static Fields initialise(Fields fields, int slot, Object ref, long bits) {
        fields.store(slot, ref, bits);
        return fields;
    }

    public static BtClass newClass(String name, Instance members) {
        return new BtClass(name, members);
    }

    public static boolean isArray(Object value) {
        return value instanceof BtArray;
    }

    public static boolean isObject(Object value) {
        return value instanceof BtObject;
    }

    /** The pair that destructuring assigns to the name at that position. */
    public static Object part(Object container, int position, String name, Run run) {
        if (container instanceof BtArray array) {
            return position < array.size() ? array.load(position, run) : Nil.EMPTY;
        }
        if (container instanceof BtObject object) {
            return run.unboxed(object.get(name));
        }
        String found = container instanceof Instance ? "an instance" : Values.typeName(container);
        throw new OperandFault("only an Array or an Object can be destructured, found " + found, 0, container);
    }
}
