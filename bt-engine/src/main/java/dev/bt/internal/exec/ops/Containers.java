package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.REFERENCE;
import static dev.bt.internal.linkage.Operand.SMALL_INT;

import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.Instance;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** Builds the values of literals and takes containers apart. */
public final class Containers {
    private Containers() {}

    @Performs(op = Op.NEW_ARRAY, takes = SMALL_INT)
    public static BtArray newArray(int size) {
        return new BtArray(size);
    }

    @Performs(
            op = Op.PUSH,
            takes = {BOXED, PROBED})
    public static BtArray push(BtArray array, Object ref, long bits) {
        return array.push(ref, bits);
    }

    /** A new array of a literal's constant elements. */
    @Performs(op = Op.COPY_ARRAY, takes = BOXED)
    public static BtArray copyArray(BtArray constants) {
        return constants.snapshot();
    }

    @Performs(
            op = Op.NEW_OBJECT,
            takes = {BOXED, SMALL_INT})
    public static Fields newObject(Shape shape, int size) {
        return new BtObject(shape, size);
    }

    @Performs(op = Op.NEW_REFS, takes = SMALL_INT)
    public static Object[] newRefs(int size) {
        return new Object[size];
    }

    @Performs(op = Op.NEW_BITS, takes = SMALL_INT)
    public static long[] newBits(int size) {
        return new long[size];
    }

    @Performs(
            op = Op.PUT_REF,
            takes = {BOXED, SMALL_INT, REFERENCE})
    public static Object[] put(Object[] refs, int slot, Object ref) {
        refs[slot] = ref;
        return refs;
    }

    @Performs(
            op = Op.PUT_BITS,
            takes = {BOXED, SMALL_INT, KNOWN_INT})
    public static long[] put(long[] bits, int slot, long number) {
        bits[slot] = number;
        return bits;
    }

    @Performs(
            op = Op.FILLED_OBJECT,
            takes = {BOXED, BOXED, BOXED})
    public static Fields filledObject(Shape shape, long @Nullable [] bits, Object[] refs) {
        return new BtObject(shape, refs, bits);
    }

    @Performs(op = Op.NEW_MEMBERS, takes = BOXED)
    public static Fields newMembers(Shape shape) {
        return new Instance(shape);
    }

    @Performs(
            op = Op.INITIALISE,
            takes = {BOXED, SMALL_INT, PROBED})
    public static Fields initialise(Fields fields, int slot, Object ref, long bits) {
        fields.store(slot, ref, bits);
        return fields;
    }

    @Performs(
            op = Op.NEW_CLASS,
            takes = {BOXED, BOXED})
    public static BtClass newClass(String name, Instance members) {
        return new BtClass(name, members);
    }

    @Performs(op = Op.IS_ARRAY, takes = BOXED)
    public static boolean isArray(Object value) {
        return value instanceof BtArray;
    }

    @Performs(op = Op.IS_OBJECT, takes = BOXED)
    public static boolean isObject(Object value) {
        return value instanceof BtObject || LibraryValues.hasKeys(value);
    }

    /** The pair that destructuring assigns to the name at that position. */
    @Performs(
            op = Op.PART_OF,
            takes = {BOXED, SMALL_INT, BOXED},
            gives = Gives.PAIR)
    public static Object part(Object container, int position, String name, Run run) {
        if (container instanceof BtArray array) {
            return position < array.size() ? array.load(position, run) : Nil.EMPTY;
        }
        if (container instanceof BtObject object) {
            return run.unboxed(object.get(name));
        }
        if (LibraryValues.hasKeys(container)) {
            return run.unboxed(((LibraryValue) container).property(name));
        }
        String found = container instanceof Instance ? "an instance" : Values.typeName(container);
        throw new OperandFault("only an Array or an Object can be destructured, found " + found, 0, container);
    }
}
