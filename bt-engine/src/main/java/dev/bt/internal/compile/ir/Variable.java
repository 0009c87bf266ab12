package dev.bt.internal.compile.ir;

import dev.bt.internal.linkage.Op;
import org.jspecify.annotations.Nullable;

/** A global, a function's local, or a temporary of the compiler's. */
public final class Variable {
    private static final int NOT_GLOBAL = -1;

    /** Null for a temporary. */
    public final @Nullable String name;

    /** Null for a global, and for a temporary until its function is known. */
    public @Nullable Function owner;

    /** The one routine that has used it so far, while it can still be a JVM local. */
    public @Nullable Routine user;

    public boolean inCell;
    public final int globalIndex;

    private Variable(@Nullable String name, @Nullable Function owner, int globalIndex) {
        this.name = name;
        this.owner = owner;
        this.globalIndex = globalIndex;
        this.inCell = isGlobal();
    }

    public static Variable global(String name, int index) {
        return new Variable(name, null, index);
    }

    public static Variable local(String name, Function owner) {
        return new Variable(name, owner, NOT_GLOBAL);
    }

    /** A variable that is always written before it is read, or else lives in a cell. */
    public static Variable temporary() {
        return new Variable(null, null, NOT_GLOBAL);
    }

    public boolean isGlobal() {
        return globalIndex != NOT_GLOBAL;
    }

    /** Reads it, giving {@code empty} if it is unbound. */
    public IrNode get() {
        return new IrNode.Get(this, Op.LOAD_CELL);
    }

    public IrNode set(IrNode value) {
        return new IrNode.Set(this, value);
    }
}
