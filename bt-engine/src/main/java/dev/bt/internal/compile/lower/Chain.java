package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.List;

/** Operations that each take the result of the one before. A long chain becomes statements, which can be split. */
final class Chain {
    private static final int LONGEST_NESTING = 16;

    private final List<Node> steps = new ArrayList<>();
    private final Variable carried = Variable.temporary();
    private Node last;
    private int nesting;

    Chain(Node start) {
        this.last = start;
    }

    /** The result so far, to be made an operand of the node that is given to {@link #become} next. */
    Node take() {
        if (++nesting < LONGEST_NESTING) {
            return last;
        }
        nesting = 0;
        steps.add(carried.set(last));
        return carried.get();
    }

    void become(Node next) {
        last = next;
    }

    /** Applies an operation to the result so far and further operands. */
    void then(Op op, int at, Node... operands) {
        Node[] all = new Node[operands.length + 1];
        all[0] = take();
        System.arraycopy(operands, 0, all, 1, operands.length);
        become(Node.apply(op, at, all));
    }

    Node result() {
        steps.add(last);
        return Node.seq(steps);
    }
}
