package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.Node;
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

    private final List<Node> operands = new ArrayList<>();
    private final Map<Node, Integer> positions = new HashMap<>();
    private int operators;
    private boolean isFit = true;

    private Speculation() {}

    /** Rewrites a routine whose types are known, and tells whether it has changed and so needs them inferred again. */
    public static boolean run(Routine routine) {
        return rewriteWithin(routine.body, routine.mayRepeat);
    }

    private static boolean rewriteWithin(Node node, boolean mayRepeat) {
        boolean changed = false;
        for (int i = 0; i < node.children.size(); i++) {
            Node child = node.child(i);
            Speculation formula = mayRepeat && isOperator(child, true) ? new Speculation().survey(child) : null;
            if (formula != null && formula.isWorthwhile(child)) {
                formula.operands.forEach(operand -> rewriteWithin(operand, true));
                node.children.set(i, formula.rewrite(child));
                changed = true;
            } else {
                changed |= rewriteWithin(child, mayRepeat || child instanceof Node.Loop);
            }
        }
        return changed;
    }

    private static boolean isOperator(Node node, boolean isRoot) {
        return node instanceof Node.Apply apply
                && switch (apply.op) {
                    case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, INCREMENT -> true;
                    case BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT -> true;
                    case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL -> isRoot;
                    default -> false;
                };
    }

    private Speculation survey(Node operator) {
        for (Node child : operator.children) {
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

    private static boolean hasEffects(Node node) {
        boolean effects = node instanceof Node.Call
                || node instanceof Node.Part
                || (node instanceof Node.Set write && write.variable.name != null)
                || (node instanceof Node.Apply apply && !isOperator(node, true) && !isRead(apply.op));
        for (Node child : node.children) {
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

    private boolean isWorthwhile(Node formula) {
        boolean hasUnknown = false;
        for (Node operand : operands) {
            hasUnknown |= operand.type == Type.ANY;
        }
        // A lone operator gains only if its result would otherwise pass through memory.
        return isFit && hasUnknown && (operators > 1 || formula.type == Type.ANY) && operators <= MOST_OPERATORS;
    }

    private Node rewrite(Node formula) {
        Held held = new Held(operands.toArray(new Node[0]));
        Node choice = copy(formula, held, Type.ANY);
        for (Type guess : guesses()) {
            choice = new Node.If(allAre(guess, held), copy(formula, held, guess), choice);
        }
        return held.then(choice);
    }

    /** The likeliest comes last. A step such as {@code n - 1} is common, and seldom taken by a Float. */
    private List<Type> guesses() {
        boolean isStep = operators == 1 && (operands.get(0).type == Type.INT || operands.get(1).type == Type.INT);
        return isStep ? List.of(Type.INT) : List.of(Type.FLOAT, Type.INT);
    }

    private Node allAre(Type guess, Held held) {
        Node test = Node.constant(true);
        for (int i = operands.size() - 1; i >= 0; i--) {
            if (operands.get(i).type == Type.ANY) {
                test = new Node.If(new Node.HasType(held.get(i), guess), test, Node.constant(false));
            }
        }
        return test;
    }

    private Node copy(Node node, Held held, Type guess) {
        Integer position = positions.get(node);
        if (position != null) {
            Node operand = held.get(position);
            return node.type == Type.ANY && guess != Type.ANY ? new Node.Narrowed(operand, guess) : operand;
        }
        Node.Apply operator = (Node.Apply) node;
        Node[] copies = {copy(node.child(0), held, guess), copy(node.child(1), held, guess)};
        return guess == Type.ANY
                ? Node.fallback(operator.op, operator.at, operator.operandNames, copies)
                : Node.apply(operator.op, operator.at, operator.operandNames, copies);
    }
}
