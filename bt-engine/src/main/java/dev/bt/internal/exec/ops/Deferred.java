package dev.bt.internal.exec.ops;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Exit;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.trace.Diagnostics;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.spi.Cancelled;
import dev.bt.spi.Outcome;
import dev.bt.spi.ScriptRuntime;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Deque;

/** The {@code defer} blocks that one call has reached. */
public final class Deferred {

    private final Deque<Fn> blocks = new ArrayDeque<>();
    private final Context owner;
    private final int depth;
    private final long mark;

    private Deferred(Context owner, int depth) {
        this.owner = owner;
        this.depth = depth;
        this.mark = owner.run.mark();
    }

    @Performs(op = Op.OPEN_DEFERRED)
    public static Deferred open(Context caller, int depth) {
        return new Deferred(caller, depth);
    }

    @Performs(
            op = Op.DEFER,
            takes = {BOXED, BOXED})
    public void add(Fn block) {
        blocks.push(block);
    }

    /** Runs the blocks, last one first. */
    @Performs(op = Op.FINISH_DEFERRED, takes = BOXED, changesCells = true)
    public void finish(Run run) {
        runBlocks(run);
        run.checkDeadline();
    }

    private void runBlocks(Run run) {
        run.calledFrom(owner, depth);
        while (!blocks.isEmpty()) {
            Fn block = blocks.pop();
            if (run.cleanUp(() -> block.call(run)) instanceof Outcome.Failed failed) {
                ScriptRuntime.log().log(
                        Level.WARNING,
                        "A deferred block failed: "
                                + Diagnostics.of(failed.cause()).text());
            }
        }
    }

    /** Runs the blocks while {@code failure} passes, and gives it back to be thrown on. */
    @Performs(
            op = Op.FINISH_DEFERRED_AFTER,
            takes = {BOXED, BOXED},
            changesCells = true)
    public Throwable finishAfter(Throwable failure, Run run) {
        run.unwind(mark);
        if (failure instanceof Exit exit && run.output().openTemplates() == 0) {
            exit.printTo(run.output());
        }
        runBlocks(run);
        // A second cancellation would replace the first, which knows where the script was.
        if (!(failure instanceof Cancelled)) {
            run.checkDeadline();
        }
        return failure;
    }
}
