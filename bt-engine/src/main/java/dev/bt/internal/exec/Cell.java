package dev.bt.internal.exec;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Tag;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/** A variable that more than one JVM method uses. It holds a pair (see {@link Tag}). */
public class Cell {
    public static final Cell[] NONE = {};

    /** Null until the variable is first written. */
    public @Nullable Object ref;

    public long bits;

    /** The depth of template tags at which the value was last saved for undoing. */
    int savedAt;

    /** The reference of the pair, with {@code empty} for an unbound variable. */
    @Performs(op = Op.LOAD_CELL, takes = BOXED, gives = Gives.PAIR)
    public final Object load() {
        Object value = ref;
        return value == null ? Nil.EMPTY : value;
    }

    public final void store(Object newRef, long newBits) {
        // Skipping a needless store also skips the collector's write barrier.
        if (ref != newRef) {
            ref = newRef;
        }
        bits = newBits;
    }

    final void copyFrom(Cell other) {
        ref = other.ref;
        bits = other.bits;
        savedAt = other.savedAt;
    }

    /** The value, or null if the variable is unbound. */
    public final @Nullable Object value() {
        return ref == null ? null : Tag.box(ref, bits);
    }

    public final void set(Object value) {
        store(Tag.refOf(value), Tag.bitsOf(value));
    }

    /** Stores a pair in such a way that the innermost open template tag undoes it when it ends. */
    public final void assign(Object newRef, long newBits, Run run) {
        if (savedAt != run.tagDepth) {
            run.globals().save(this);
        }
        store(newRef, newBits);
    }
}
