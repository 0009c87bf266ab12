package dev.bt.internal.compile.ir;

import java.util.ArrayList;
import java.util.List;

/** Operands that are evaluated once, in order, and can then be read any number of times. */
public final class Held {
    private final List<IrNode> steps = new ArrayList<>();
    private final IrNode[] sources;

    public Held(IrNode... operands) {
        sources = operands.clone();
        boolean nothingRunsLater = true;
        for (int i = operands.length - 1; i >= 0; i--) {
            IrNode operand = operands[i];
            boolean isLocal = operand instanceof IrNode.Get read && !read.variable.isGlobal();
            if (!(operand instanceof IrNode.Const) && !(isLocal && nothingRunsLater)) {
                Variable copy = Variable.temporary();
                steps.add(0, copy.set(operand));
                sources[i] = copy.get();
            }
            nothingRunsLater &= operand instanceof IrNode.Const || operand instanceof IrNode.Get;
        }
    }

    public IrNode get(int index) {
        return sources[index] instanceof IrNode.Get read
                ? read.variable.get()
                : IrNode.constant(((IrNode.Const) sources[index]).value);
    }

    /** Evaluates the operands, and then {@code use}. */
    public IrNode then(IrNode use) {
        steps.add(use);
        return IrNode.seq(steps);
    }
}
