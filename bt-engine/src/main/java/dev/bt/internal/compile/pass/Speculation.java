package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a formula over values of unknown type two unboxed copies: for when those are all Ints, and all Floats. One
 * test for each operand then replaces the tests in each operator.
 */
public final class Speculation {
    /** Bounds how much longer a formula can grow. */
    private static final int MOST_OPERATORS = 16;

    private final List<IrNode> operands = new ArrayList<>();
    private final Map<IrNode, Integer> positions = new HashMap<>();
    private int operators;
    private boolean isFit = true;

    private Speculation() {}

    /** Rewrites a routine whose types are known, and tells whether it has changed and so needs them inferred again. */
    public static boolean run(Routine routine) {
        return rewriteWithin(routine.body, routine.mayRepeat);
    }

    private static boolean rewriteWithin(IrNode node, boolean mayRepeat) {
        boolean changed = false;
        for (int i = 0; i < node.children.size(); i++) {
            IrNode child = node.child(i);
            Speculation formula = mayRepeat && isOperator(child, true) ? new Speculation().survey(child) : null;
            if (formula != null && formula.isWorthwhile(child)) {
                formula.operands.forEach(operand -> rewriteWithin(operand, true));
                node.children.set(i, formula.rewrite(child));
                changed = true;
            } else {
                changed |= rewriteWithin(child, mayRepeat || child instanceof IrNode.Loop);
            }
        }
        return changed;
    }

    private static boolean isOperator(IrNode node, boolean isRoot) {
        return node instanceof IrNode.Apply apply
                && switch (apply.op) {
                    case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, INCREMENT -> true;
                    case BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT -> true;
                    case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL -> isRoot;
                    default -> false;
                };
    }

    private Speculation survey(IrNode operator) {
        for (IrNode child : operator.children) {
            if (isOperator(child, false)) {
                survey(child);
            } else {
                // All operands are evaluated before any operator, which must not be observable.
                isFit &= (child.type == Type.INT || child.type == Type.FLOAT || child.type == Type.ANY)
                        && (operators == 0 || !hasEffects(child));
                positions.put(child, operands.size());
                operands.add(child);
            }
        }
        operators++;
        return this;
    }

    private static boolean hasEffects(IrNode node) {
        boolean effects = node instanceof IrNode.Call
                || node instanceof IrNode.Part
                || (node instanceof IrNode.Set write && write.variable.name != null)
                || (node instanceof IrNode.Apply apply && !isOperator(node, true) && !isRead(apply.op));
        for (IrNode child : node.children) {
            effects |= hasEffects(child);
        }
        return effects;
    }

    private static boolean isRead(Op op) {
        return switch (op) {
            case READ_FIELD, USUAL_SLOT, FIELD, FIELD_IN, FIELD_BITS -> true;
            case READ_INDEX, ELEMENT, ELEMENT_TAG, ELEMENT_BITS -> true;
            default -> false;
        };
    }

    private boolean isWorthwhile(IrNode formula) {
        boolean hasUnknown = false;
        for (IrNode operand : operands) {
            hasUnknown |= operand.type == Type.ANY;
        }
        // A lone operator gains only if its result would otherwise pass through memory.
        return isFit && hasUnknown && (operators > 1 || formula.type == Type.ANY) && operators <= MOST_OPERATORS;
    }

    private IrNode rewrite(IrNode formula) {
        Held held = new Held(operands.toArray(new IrNode[0]));
        IrNode choice = copy(formula, held, Type.ANY);
        for (Type guess : guesses((IrNode.Apply) formula)) {
            choice = new IrNode.If(allAre(guess, held), copy(formula, held, guess), choice);
        }
        return held.then(choice);
    }

    /** The likeliest comes last. A step such as {@code n - 1} is common, and seldom taken by a Float. */
    private List<Type> guesses(IrNode.Apply formula) {
        boolean isStep = operators == 1
                && formula.op != Op.DIVIDE
                && (operands.get(0).type == Type.INT || operands.get(1).type == Type.INT);
        return isStep ? List.of(Type.INT) : List.of(Type.FLOAT, Type.INT);
    }

    private IrNode allAre(Type guess, Held held) {
        IrNode test = IrNode.constant(true);
        for (int i = operands.size() - 1; i >= 0; i--) {
            if (operands.get(i).type == Type.ANY) {
                test = new IrNode.If(new IrNode.HasType(held.get(i), guess), test, IrNode.constant(false));
            }
        }
        return test;
    }

    private IrNode copy(IrNode node, Held held, Type guess) {
        Integer position = positions.get(node);
        if (position != null) {
            IrNode operand = held.get(position);
            return node.type == Type.ANY && guess != Type.ANY ? new IrNode.Narrowed(operand, guess) : operand;
        }
        IrNode.Apply operator = (IrNode.Apply) node;
        IrNode[] copies = {copy(node.child(0), held, guess), copy(node.child(1), held, guess)};
        return guess == Type.ANY
                ? IrNode.fallback(operator.op, operator.at, operator.operandNames, copies)
                : IrNode.apply(operator.op, operator.at, operator.operandNames, copies);
    }
}
