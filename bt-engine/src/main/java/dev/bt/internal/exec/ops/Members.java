package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.TRUTH;

import dev.bt.internal.exec.BoundMethod;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Methods;
import dev.bt.internal.exec.NativeFn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.exec.strings.CodePoints;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtClass;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Fields;
import dev.bt.internal.value.NumberSyntax;
import dev.bt.internal.value.OperandFault;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.LibraryValue;
import dev.bt.spi.value.Limits;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code receiver[key]}. {@code viaThis} says that the receiver is spelled {@code this}. */
public final class Members {
    private Members() {}

    @Performs(
            op = Op.READ_INDEX,
            takes = {BOXED, ONLY_INT, TRUTH},
            gives = Gives.PAIR)
    public static Object element(Object receiver, long index, boolean viaThis, Run run) {
        if (receiver instanceof BtArray array) {
            return array.has(index) ? array.load((int) index, run) : Nil.EMPTY;
        }
        return elementOfOther(receiver, index, viaThis, run);
    }

    private static Object elementOfOther(Object receiver, long index, boolean viaThis, Run run) {
        if (receiver instanceof BtObject object) {
            int slot = object.slotOf(index);
            if (slot < 0) {
                return Nil.EMPTY;
            }
            Object ref = object.load(slot, run);
            if (ref != null && !(ref instanceof ScriptFn)) {
                return ref;
            }
        } else if (receiver instanceof Bytes bytes) {
            return run.unboxed(bytes.at(index));
        } else if (Values.isString(receiver)) {
            int codePoint = index < 0 ? -1 : CodePoints.at((CharSequence) receiver, index);
            return codePoint < 0 ? Nil.EMPTY : Values.character(codePoint);
        }
        return named(receiver, Long.toString(index), viaThis, run);
    }

    @Performs(
            op = Op.READ_INDEX,
            takes = {BOXED, PAIR, TRUTH},
            gives = Gives.PAIR)
    public static Object read(Object receiver, Object key, long keyBits, boolean viaThis, Run run) {
        return key == Tag.INT
                ? element(receiver, keyBits, viaThis, run)
                : named(receiver, Values.text(key, keyBits), viaThis, run);
    }

    static Object named(Object receiver, String key, boolean viaThis, Run run) {
        if (receiver instanceof Fields fields) {
            return own(receiver, fields, key, viaThis, run);
        }
        return namedOfOther(receiver, key, viaThis, run);
    }

    private static Object own(Object receiver, Fields fields, String key, boolean reachesPrivate, Run run) {
        int slot = Methods.accessibleSlot(fields, key, reachesPrivate);
        if (slot < 0) {
            return Nil.EMPTY;
        }
        Object ref = fields.load(slot, run);
        if (ref == null) {
            return run.unboxed(fields.valueIn(slot));
        }
        return ref instanceof ScriptFn ? new BoundMethod(receiver, key, reachesPrivate) : ref;
    }

    private static Object namedOfOther(Object receiver, String key, boolean viaThis, Run run) {
        boolean isSequence = receiver instanceof BtArray || Values.isString(receiver);
        if ((isSequence || receiver instanceof Bytes) && key.equals("length")) {
            throw new Fault(Values.typeName(receiver) + " has no 'length'; use len()");
        }
        boolean bindsAnyName = receiver instanceof NativeFn;
        if (receiver instanceof LibraryValue value) {
            Object property = value.property(key);
            if (property != null) {
                return run.unboxed(property);
            }
            bindsAnyName = value.unknownName() == LibraryValue.UnknownName.FAULT
                    || value.unknownName() == LibraryValue.UnknownName.IGNORED
                    || Methods.inTable(value, key) != null;
        } else if (isSequence && NumberSyntax.index(key) >= 0) {
            return element(receiver, NumberSyntax.index(key), viaThis, run);
        } else if (receiver instanceof BtClass type) {
            return own(type, type.members(), key, key.equals("new"), run);
        } else if (receiver instanceof Nil) {
            return Nil.EMPTY;
        }
        return bindsAnyName || run.builtins().method(receiver, key) != null
                ? new BoundMethod(receiver, key, false)
                : Nil.EMPTY;
    }

    @Performs(
            op = Op.WRITE_INDEX,
            takes = {BOXED, ONLY_INT, PAIR, TRUTH})
    public static void setElement(Object receiver, long index, Object ref, long bits, boolean viaThis) {
        if (receiver instanceof BtArray array && array.has(index)) {
            array.store((int) index, ref, bits);
        } else {
            setElementOfOther(receiver, index, ref, bits, viaThis);
        }
    }

    private static void setElementOfOther(Object receiver, long index, Object ref, long bits, boolean viaThis) {
        if (receiver instanceof BtObject object) {
            object.store(object.slotFor(index), ref, bits);
        } else if (receiver instanceof BtArray array && index >= 0) {
            if (index > array.size()) {
                Limits.checkArray(Math.max(index, index + 1));
            }
            while (array.size() < index) {
                array.push(Nil.NULL, 0);
            }
            array.push(ref, bits);
        } else {
            setNamed(receiver, Long.toString(index), ref, bits, viaThis);
        }
    }

    @Performs(
            op = Op.WRITE_INDEX,
            takes = {BOXED, PAIR, PAIR, TRUTH})
    public static void write(Object receiver, Object key, long keyBits, Object ref, long bits, boolean viaThis) {
        if (key == Tag.INT) {
            setElement(receiver, keyBits, ref, bits, viaThis);
        } else {
            setNamed(receiver, Values.text(key, keyBits), ref, bits, viaThis);
        }
    }

    static void setNamed(Object receiver, String key, Object ref, long bits, boolean viaThis) {
        if (receiver instanceof Fields fields) {
            fields.store(
                    fields instanceof BtObject object ? object.slotFor(key) : memberSlot(fields, key, viaThis),
                    ref,
                    bits);
        } else if (receiver instanceof BtArray && NumberSyntax.index(key) >= 0) {
            setElement(receiver, NumberSyntax.index(key), ref, bits, viaThis);
        } else {
            throw unwritable(receiver, key);
        }
    }

    private static int memberSlot(Fields instance, String key, boolean viaThis) {
        int slot = Methods.accessibleSlot(instance, key, viaThis);
        return slot >= 0 ? slot : instance.addKey(key, viaThis);
    }

    static boolean addsPrivate(Fields receiver, boolean viaThis) {
        return viaThis && !(receiver instanceof BtObject);
    }

    private static Fault unwritable(Object receiver, String key) {
        if (receiver instanceof BtArray) {
            return new Fault("an Array's index must be a whole number from 0, found '" + key + "'");
        }
        return new OperandFault("cannot set '" + key + "' on " + Values.typeName(receiver), 0, receiver);
    }

    /** What {@code receiver[key](...)} calls. */
    @Performs(
            op = Op.FIND_INDEXED_METHOD,
            takes = {BOXED, PAIR, TRUTH})
    public static Fn method(Object receiver, Object key, long keyBits, boolean viaThis, Run run) {
        if (receiver instanceof BtArray array) {
            long index = key == Tag.INT ? keyBits : NumberSyntax.index(Values.text(key, keyBits));
            if (index >= 0 || Tag.isNumber(key)) {
                return Methods.callable(element(array, index, viaThis, run));
            }
        }
        return Methods.find(receiver, Values.text(key, keyBits), viaThis, run);
    }

    /** The {@code this} of that call: none for a function that an Array holds. */
    @Performs(
            op = Op.RECEIVER_OF,
            takes = {BOXED, BOXED})
    public static @Nullable Object receiverOf(Fn callee, Object receiver) {
        return callee instanceof ScriptFn && receiver instanceof BtArray ? null : receiver;
    }
}
