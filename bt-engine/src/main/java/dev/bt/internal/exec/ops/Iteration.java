package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;
import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.ONLY_INT;
import static dev.bt.internal.linkage.Operand.PAIR;
import static dev.bt.internal.linkage.Operand.PROBED;
import static dev.bt.internal.linkage.Operand.REFERENCE;
import static dev.bt.internal.linkage.Operand.TRUTH;
import static dev.bt.internal.value.Tag.INT;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.Walkable;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Bytes;
import dev.bt.internal.value.Cursor;
import dev.bt.internal.value.FormFields;
import dev.bt.internal.value.LibraryValues;
import dev.bt.internal.value.Register;
import dev.bt.internal.value.Tag;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code for} loops. What a loop walks is an Int, a snapshot of an Array, or a {@link Cursor}. */
public final class Iteration {
    private Iteration() {}

    @Performs(op = Op.LOOP_COUNT, takes = ONLY_INT)
    @Performs(op = Op.OPEN_LOOP, takes = ONLY_INT)
    public static long count(long times) {
        if (times < 0) {
            throw new Fault("a loop's count must be at least 0, found " + times);
        }
        return times;
    }

    @Performs(op = Op.LOOP_COUNT, takes = PAIR)
    public static long count(Object ref, long bits) {
        return count(integer("count", ref, bits));
    }

    @Performs(op = Op.LOOP_BOUND, takes = PAIR)
    public static long bound(Object ref, long bits) {
        return integer("bound", ref, bits);
    }

    @Performs(op = Op.LOOP_STEP, takes = PAIR)
    public static long step(Object ref, long bits) {
        if (integer("step", ref, bits) <= 0) {
            throw new Fault("a loop's step must be above 0, even when it counts down; found " + bits);
        }
        return bits;
    }

    private static long integer(String role, Object ref, long bits) {
        if (ref != INT) {
            throw new Fault("a loop's " + role + " must be an Int, found " + Values.typeName(Tag.box(ref, bits)));
        }
        return bits;
    }

    /** What each round of a range adds. */
    @Performs(
            op = Op.RANGE_STRIDE,
            takes = {KNOWN_INT, KNOWN_INT, KNOWN_INT})
    public static long stride(long from, long to, long step) {
        return from > to ? -step : step;
    }

    /** The value in the last round of a range. */
    @Performs(
            op = Op.RANGE_LAST,
            takes = {KNOWN_INT, KNOWN_INT, KNOWN_INT})
    public static long last(long from, long to, long step) {
        if (step == 1) {
            return to;
        }
        return from > to ? to + Long.remainderUnsigned(from - to, step) : to - Long.remainderUnsigned(to - from, step);
    }

    @Performs(op = Op.IS_FORM, takes = REFERENCE)
    public static boolean isForm(Object receiver) {
        return receiver instanceof FormFields;
    }

    /**
     * What a loop straight over a form's field walks: its values, never the characters of one, nor a count.
     *
     * @param keepsBlank whether the field's truthiness is tested first, so that a blank one must stay falsy
     */
    @Performs(
            op = Op.FIELD_VALUES,
            takes = {BOXED, BOXED, BOXED, TRUTH})
    public static Object fieldValues(FormFields form, Object key, Object field, boolean keepsBlank) {
        if (!Values.isString(field) && !(field instanceof Number)) {
            return field;
        }
        return keepsBlank && !Values.isTruthy(field) ? false : form.valuesOf(Values.text(key), field);
    }

    /** The pair of what a loop over this value walks. */
    @Performs(op = Op.OPEN_LOOP, takes = PROBED, gives = Gives.PAIR)
    public static Object open(Object ref, long bits, Run run) {
        if (ref == INT) {
            return run.ofInt(count(bits));
        }
        return ref instanceof BtArray array ? array.snapshot() : openOther(ref, run);
    }

    private static Object openOther(Object value, Run run) {
        if (value instanceof BtObject object) {
            return new Entries(object.copy());
        }
        if (LibraryValues.hasKeys(value)) {
            return new Entries((BtObject) LibraryValues.asObject(value));
        }
        if (Values.isString(value)) {
            return new Characters(value.toString());
        }
        Cursor cursor = value instanceof Walkable source
                ? source.iterate(run)
                : value instanceof Bytes bytes ? bytes.iterate() : null;
        return cursor != null ? cursor : run.ofInt(0);
    }

    @Performs(
            op = Op.HAS_ROUND,
            takes = {ONLY_INT, KNOWN_INT})
    public static boolean hasRound(long count, long round) {
        return round < count;
    }

    // Waiting for a stream lets other coroutines run, which may change cells.
    @Performs(
            op = Op.HAS_ROUND,
            takes = {PROBED, KNOWN_INT},
            changesCells = true)
    public static boolean hasRound(Object walked, long count, long round, Context caller, int depth) {
        if (walked == INT) {
            return round < count;
        }
        return walked instanceof BtArray array ? round < array.size() : advance((Cursor) walked, caller, depth);
    }

    /** Callbacks may run while a stream waits. */
    private static boolean advance(Cursor cursor, Context caller, int depth) {
        caller.run.calledFrom(caller, depth);
        return cursor.advance();
    }

    /** Both the key and the value of a round over an Int. */
    @Performs(
            op = Op.ROUND_VALUE,
            takes = {ONLY_INT, KNOWN_INT})
    @Performs(
            op = Op.ROUND_KEY,
            takes = {ONLY_INT, KNOWN_INT})
    public static long round(long count, long round) {
        return round;
    }

    /** The reference of a round's value, or null if a cursor has it. */
    @Performs(
            op = Op.ROUND_ELEMENT,
            takes = {REFERENCE, KNOWN_INT})
    public static @Nullable Object element(Object walked, long round) {
        return walked instanceof BtArray array ? array.ref((int) round) : walked == INT ? INT : null;
    }

    @Performs(
            op = Op.ROUND_BITS,
            takes = {REFERENCE, KNOWN_INT})
    public static long bits(Object walked, long round) {
        return walked instanceof BtArray array ? array.bits((int) round) : round;
    }

    @Performs(
            op = Op.ROUND_VALUE,
            takes = {PAIR, KNOWN_INT},
            gives = Gives.PAIR)
    public static Object value(Object walked, long count, long round, Run run) {
        return ((Cursor) walked).load(run);
    }

    @Performs(
            op = Op.ROUND_KEY,
            takes = {PAIR, KNOWN_INT},
            gives = Gives.PAIR)
    public static Object key(Object walked, long count, long round, Run run) {
        return walked instanceof Cursor cursor ? run.unboxed(cursor.key(round)) : run.ofInt(round);
    }

    private static final class Entries extends Cursor {
        private final BtObject snapshot;
        private int position = -1;

        Entries(BtObject snapshot) {
            this.snapshot = snapshot;
        }

        @Override
        public boolean advance() {
            return ++position < snapshot.size();
        }

        @Override
        public Object value() {
            return snapshot.valueAt(position);
        }

        @Override
        public Object load(Register register) {
            // A copy has no gaps and no uncomputed values, so its positions are its slots.
            return Objects.requireNonNull(snapshot.load(position, register));
        }

        @Override
        public Object key(long round) {
            return snapshot.keyAt(position);
        }
    }

    private static final class Characters extends Cursor {
        private final String text;
        private int next;
        private int codePoint;

        Characters(String text) {
            this.text = text;
        }

        @Override
        public boolean advance() {
            if (next == text.length()) {
                return false;
            }
            codePoint = text.codePointAt(next);
            next += Character.charCount(codePoint);
            return true;
        }

        @Override
        public Object value() {
            return Values.character(codePoint);
        }
    }

    /** The next value of a range with no end, which must not wrap around and start again. */
    @Performs(
            op = Op.RANGE_NEXT,
            takes = {KNOWN_INT, KNOWN_INT})
    public static long next(long value, long step) {
        long sum = value + step;
        if (((value ^ sum) & (step ^ sum)) < 0) {
            throw new Fault("the result does not fit in an Int");
        }
        return sum;
    }
}
