package dev.bt.internal.compile.ir;

import java.util.ArrayList;
import java.util.List;

/** Operands that are evaluated once, in order, and can then be read any number of times. */
public final class Held {
    private final List<Node> steps = new ArrayList<>();
    private final Node[] sources;

    public Held(Node... operands) {
        sources = operands.clone();
        boolean nothingRunsLater = true;
        for (int i = operands.length - 1; i >= 0; i--) {
            Node operand = operands[i];
            boolean isLocal = operand instanceof Node.Get read && !read.variable.isGlobal();
            if (!(operand instanceof Node.Const) && !(isLocal && nothingRunsLater)) {
                Variable copy = Variable.temporary();
                steps.add(0, copy.set(operand));
                sources[i] = copy.get();
            }
            nothingRunsLater &= operand instanceof Node.Const || operand instanceof Node.Get;
        }
    }

    public Node get(int index) {
        return sources[index] instanceof Node.Get read
                ? read.variable.get()
                : Node.constant(((Node.Const) sources[index]).value);
    }

    /** Evaluates the operands, and then {@code use}. */
    public Node then(Node use) {
        steps.add(use);
        return Node.seq(steps);
    }
}
