package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.List;

/** Operations that each take the result of the one before. A long chain becomes statements, which can be split. */
final class Chain {
    private static final int LONGEST_NESTING = 16;

    private final List<IrNode> steps = new ArrayList<>();
    private final Variable carried = Variable.temporary();
    private IrNode last;
    private int nesting;

    Chain(IrNode start) {
        this.last = start;
    }

    /** The result so far, to be made an operand of the node that is given to {@link #become} next. */
    IrNode take() {
        if (++nesting < LONGEST_NESTING) {
            return last;
        }
        nesting = 0;
        steps.add(carried.set(last));
        return carried.get();
    }

    void become(IrNode next) {
        last = next;
    }

    /** Applies an operation to the result so far and further operands. */
    void then(Op op, int at, IrNode... operands) {
        IrNode[] all = new IrNode[operands.length + 1];
        all[0] = take();
        System.arraycopy(operands, 0, all, 1, operands.length);
        become(IrNode.apply(op, at, all));
    }

    IrNode result() {
        steps.add(last);
        return IrNode.seq(steps);
    }
}
