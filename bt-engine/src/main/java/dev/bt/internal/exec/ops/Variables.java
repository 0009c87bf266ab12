package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.TRUTH;

import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Tag;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Variables that live in cells. A function's <em>frame</em> is an array of the cells that it captures, followed by its
 * own.
 */
public final class Variables {
    /** The name of each cell in a function's frames; null for the compiler's own temporaries. */
    public static final class FrameNames {
        private @Nullable String[] names = {};

        /** Called once, when the compiler has laid out the frame. */
        public void define(@Nullable String[] laidOut) {
            names = laidOut;
        }
    }

    private Variables() {}

    public static Cell[] frame(Cell[] captures, int size) {
        Cell[] frame = new Cell[size];
        for (int i = 0; i < size; i++) {
            frame[i] = i < captures.length ? captures[i] : new Cell();
        }
        return frame;
    }

    /** The cells that a new closure captures. */
    public static Cell[] capture(Cell[] frame, int[] positions) {
        Cell[] captures = new Cell[positions.length];
        for (int i = 0; i < captures.length; i++) {
            captures[i] = frame[positions[i]];
        }
        return captures;
    }

    public static void store(Object ref, long bits, Cell cell) {
        cell.store(ref, bits);
    }

    public static void assign(Object ref, long bits, Cell global, Run run) {
        global.assign(ref, bits, run);
    }

    public static Object orEmpty(@Nullable Object ref) {
        return ref == null ? Nil.EMPTY : ref;
    }

    /** Raises a fault unless a constant of this global's name may be defined. */
    @Performs(
            op = Op.CHECK_DEFINABLE,
            takes = {BOXED, TRUTH})
    public static void checkDefinable(Global global, boolean isBoundLocally, Run run) {
        if (isBoundLocally || global.ref != null) {
            throw new Fault("the constant '" + global.name() + "' is already defined");
        }
        if (run.builtins().global(global.name(), false) != null) {
            throw readOnly(global.name());
        }
    }

    @Performs(op = Op.READ_ONLY, takes = BOXED)
    public static Fault readOnly(String name) {
        return new Fault("the predefined constant '" + name + "' cannot be assigned");
    }

    /** {@code use} without a list. */
    @Performs(
            op = Op.USE_ALL,
            takes = {BOXED, BOXED, BOXED},
            changesCells = true)
    public static void useAll(Object value, Cell[] frame, FrameNames locals, Context caller, int depth) {
        if (!(LibraryValues.asObject(value) instanceof BtObject object)) {
            return;
        }
        for (int i = 0; i < object.size(); i++) {
            String key = object.keyAt(i);
            if (!object.isImportedByUse(key)) {
                continue;
            }
            if (!isVariableName(key)) {
                throw new Fault("'use' cannot make a variable of the key '" + key + "'; list the keys that you want");
            }
            int local = Arrays.asList(locals.names).lastIndexOf(key);
            if (local >= 0) {
                frame[local].set(object.valueAt(i));
            } else {
                caller.assign(key, Tag.refOf(object.valueAt(i)), Tag.bitsOf(object.valueAt(i)));
            }
        }
    }

    private static boolean isVariableName(String key) {
        if (key.isEmpty() || Character.isDigit(key.charAt(0)) || (key.charAt(0) >= 'A' && key.charAt(0) <= 'Z')) {
            return false;
        }
        for (int i = 0; i < key.length(); i = key.offsetByCodePoints(i, 1)) {
            int c = key.codePointAt(i);
            if (c != '_' && c != '$' && !Character.isLetterOrDigit(c)) {
                return false;
            }
        }
        return true;
    }

    /** Shows a function's bound variables as globals until the open tag ends, which also unbinds {@code done}. */
    @Performs(
            op = Op.EXPORT,
            takes = {BOXED, BOXED, BOXED},
            changesCells = true)
    public static void export(Cell[] frame, FrameNames locals, Cell done, Context caller, int depth) {
        if (done.ref != null) {
            return;
        }
        done.assign(true, 0, caller.run);
        for (int i = 0; i < frame.length; i++) {
            String name = locals.names[i];
            Object ref = frame[i].ref;
            if (name != null && ref != null) {
                caller.assign(name, ref, frame[i].bits);
            }
        }
    }

    /** Adds a variable that is in no frame to what {@link #export} has just shown. */
    @Performs(
            op = Op.EXPORT_ONE,
            takes = {BOXED, PAIR},
            changesCells = true)
    public static void exportOne(Global global, Object ref, long bits, Context caller, int depth) {
        caller.assign(global, ref, bits);
    }
}
