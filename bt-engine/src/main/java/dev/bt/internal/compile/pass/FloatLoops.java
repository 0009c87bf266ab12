package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives a loop of pure arithmetic a copy for when its inputs are Floats. A value such as {@code x / n} may be a Decimal,
 * so without the copy each result that depends on it would go round the loop as a pair, outside the float registers.
 */
public final class FloatLoops {
    private static final int MOST_NODES = 200;

    /** The variables of unknown type that the loop calculates with before it writes them. */
    private final Set<Variable> inputs = new LinkedHashSet<>();

    private final Set<Variable> written = new HashSet<>();
    private boolean hasFloat;
    private int nodes;

    private FloatLoops() {}

    /** Rewrites a routine whose types are known, and tells whether it has changed and so needs them inferred again. */
    public static boolean run(Routine routine) {
        return rewriteWithin(routine.body);
    }

    private static boolean rewriteWithin(IrNode node) {
        boolean changed = false;
        for (int i = 0; i < node.children.size(); i++) {
            IrNode child = node.child(i);
            FloatLoops loop = child instanceof IrNode.Loop ? new FloatLoops() : null;
            if (loop != null && loop.survey(child.child(0), false) && loop.hasFloat && !loop.inputs.isEmpty()) {
                node.children.set(i, loop.rewrite((IrNode.Loop) child));
                changed = true;
            } else {
                changed |= rewriteWithin(child);
            }
        }
        return changed;
    }

    /** Notes the inputs in the order of evaluation, and tells whether the node can be copied. */
    private boolean survey(IrNode node, boolean isOperand) {
        boolean calculates = node instanceof IrNode.Apply apply && isArithmetic(apply.op);
        boolean fits = ++nodes <= MOST_NODES && isPure(node);
        for (int i = 0; fits && i < node.children.size(); i++) {
            fits = survey(node.child(i), calculates);
        }
        hasFloat |= node.type == Type.FLOAT;
        if (node instanceof IrNode.Set write) {
            written.add(write.variable);
        } else if (isOperand
                && node instanceof IrNode.Get read
                && read.type == Type.ANY
                && !written.contains(read.variable)) {
            inputs.add(read.variable);
        }
        return fits;
    }

    private static boolean isArithmetic(Op op) {
        return op == Op.ADD || op == Op.SUBTRACT || op == Op.MULTIPLY || op == Op.DIVIDE;
    }

    private static boolean isPure(IrNode node) {
        if (node instanceof IrNode.Apply apply) {
            return switch (apply.op) {
                case REMAINDER, INCREMENT, ADD_INTS, MULTIPLY_INTS, NOT -> true;
                case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, SAME -> true;
                default -> isArithmetic(apply.op);
            };
        } else if (node instanceof IrNode.Get || node instanceof IrNode.Set) {
            return !((IrNode.Access) node).variable.inCell;
        }
        return node instanceof IrNode.Const
                || node instanceof IrNode.Seq
                || node instanceof IrNode.If
                || node instanceof IrNode.Block
                || node instanceof IrNode.Jump;
    }

    private IrNode rewrite(IrNode.Loop loop) {
        IrNode allAreFloats = IrNode.constant(true);
        List<IrNode> steps = new ArrayList<>();
        for (Variable input : inputs) {
            allAreFloats =
                    new IrNode.If(new IrNode.HasType(input.get(), Type.FLOAT), allAreFloats, IrNode.constant(false));
            steps.add(input.set(new IrNode.Narrowed(input.get(), Type.FLOAT)));
        }
        steps.add(new IrNode.Loop(loop.at, copy(loop.child(0))));
        return new IrNode.If(allAreFloats, IrNode.seq(steps), loop);
    }

    /** The copy of a block shares its exit, which is safe since neither lies within the other. */
    private static IrNode copy(IrNode node) {
        IrNode[] parts = new IrNode[node.children.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = copy(node.child(i));
        }
        if (node instanceof IrNode.Const constant) {
            return IrNode.constant(constant.value);
        } else if (node instanceof IrNode.Get read) {
            return read.variable.get();
        } else if (node instanceof IrNode.Set write) {
            return write.variable.set(parts[0]);
        } else if (node instanceof IrNode.Apply apply) {
            return IrNode.apply(apply.op, apply.at, apply.operandNames, parts);
        } else if (node instanceof IrNode.Block block) {
            return block.exit.after(parts[0]);
        } else if (node instanceof IrNode.Jump jump) {
            return jump.exit.jump(parts[0]);
        }
        return node instanceof IrNode.If ? new IrNode.If(parts[0], parts[1], parts[2]) : IrNode.seq(parts);
    }
}
