package dev.bt.internal.exec;

import static dev.bt.internal.linkage.Operand.KNOWN_INT;
import static dev.bt.internal.linkage.Operand.TRUTH;

import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.render.Output;
import dev.bt.internal.value.Register;
import org.jspecify.annotations.Nullable;

/**
 * The calls, {@code try} blocks and template tags that are under way in a run. Compiled code touches these at every
 * step, so they are the run's own fields, and not those of a part that it would have to load first.
 */
public abstract class CallStack extends Register {
    private static final int MARK_FIELD_BITS = 21;
    private static final int MARK_FIELD = (1 << MARK_FIELD_BITS) - 1;

    /** Kept beside the call depth in a mark. */
    private static final int CATCHING = 1 << (MARK_FIELD_BITS - 1);

    int tagDepth;
    int callDepth;
    boolean catching;

    @Nullable
    Context caller;

    private boolean endedInDefinition;

    CallStack() {}

    public abstract Output output();

    public abstract Globals globals();

    /** How many calls were under way when the running built-in was called. Compiled code passes its own count along. */
    public final int callDepth() {
        return callDepth;
    }

    public final void calledFrom(Context context, int depth) {
        // Skipping needless stores keeps them out of loops that call back.
        if (callDepth != depth) {
            callDepth = depth;
        }
        if (caller != context) {
            caller = context;
        }
    }

    /** Starts a {@code try} block, and gives the mark at which it began. */
    @Performs(op = Op.ENTER_TRY)
    public final long enterTry() {
        long mark = mark();
        catching = true;
        return mark;
    }

    /** Ends a {@code try} block that did not fail. */
    @Performs(op = Op.LEAVE_TRY, takes = KNOWN_INT)
    public final void leaveTry(long mark) {
        catching = (mark & CATCHING) != 0;
    }

    /** Whether a throw is sure to meet a {@code catch}. */
    public final boolean isCatching() {
        return catching;
    }

    /** Swaps the state of the call stack, 0 being an empty one, for a coroutine that has a stack of its own. */
    public final int switchCalls(int state) {
        int old = calls();
        restoreCalls(state);
        return old;
    }

    private int calls() {
        return catching ? callDepth | CATCHING : callDepth;
    }

    private void restoreCalls(int state) {
        callDepth = state & ~CATCHING;
        catching = (state & CATCHING) != 0;
    }

    /** Starts a template tag, whose writes to globals last until {@link #closeTag}. */
    @Performs(op = Op.OPEN_TAG, changesCells = true)
    public final void openTag() {
        tagDepth++;
    }

    @Performs(op = Op.CLOSE_TAG, changesCells = true)
    public final void closeTag() {
        globals().undoTo(--tagDepth);
    }

    public final boolean inTag() {
        return tagDepth > 0;
    }

    /** The present depth of calls, tags and templates, for {@link #unwind}. */
    public final long mark() {
        return ((((long) output().openTemplates() << MARK_FIELD_BITS) | tagDepth) << MARK_FIELD_BITS) | calls();
    }

    /** Abandons the calls, tags and templates that an exception has left since {@code mark}. */
    public final void unwind(long mark) {
        restoreCalls((int) mark & MARK_FIELD);
        tagDepth = (int) (mark >>> MARK_FIELD_BITS) & MARK_FIELD;
        globals().undoTo(tagDepth);
        output().dropTemplates((int) (mark >>> (2 * MARK_FIELD_BITS)));
    }

    @Performs(op = Op.NOTE_ENDING, takes = TRUTH)
    public final void noteEnding(boolean isDefinition) {
        endedInDefinition = isDefinition;
    }
    /** Whether the value of the unit that finished last is that of an assignment or definition. */
    @Performs(op = Op.ENDED_IN_DEFINITION)
    public final boolean endedInDefinition() {
        return endedInDefinition;
    }
}
