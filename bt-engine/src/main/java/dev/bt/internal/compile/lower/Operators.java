package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.Concatenation;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the unary, binary and logical operators. */
final class Operators {
    private final Lowering lowering;

    Operators(Lowering lowering) {
        this.lowering = lowering;
    }

    IrNode unary(Expr.Unary node) {
        Expr operand = node.operand();
        String name = Lowering.nameOf(operand);
        return switch (node.op()) {
            case NOT -> IrNode.apply(Op.NOT, IrNode.NOWHERE, condition(operand));
            case BIT_NOT -> IrNode.apply(Op.BIT_NOT, node.at(), List.of(name), lowering.value(operand));
            case NEGATE ->
                IrNode.apply(Op.SUBTRACT, node.at(), List.of("", name), IrNode.constant(0L), lowering.value(operand));
        };
    }

    IrNode binary(Expr.Binary node) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        Expr first = unchain(node, links);
        boolean adds = links.getFirst().op() == BinaryOp.ADD;
        Chain chain = new Chain(adds ? lowering.templates.joinable(first) : lowering.value(first));
        boolean isText = isPlainText(first);
        while (!links.isEmpty()) {
            Expr.Binary link = links.pop();
            isText = link.op() == BinaryOp.ADD && (isText || isPlainText(link.right()));
            if (isText && isAddition(links.peek())) {
                chain.then(Op.TEXT_HEAD, link.at());
                List<IrNode> pieces = new ArrayList<>(List.of(piece(link.right(), link.at())));
                while (pieces.size() < Concatenation.MOST_PIECES && isAddition(links.peek())) {
                    link = links.pop();
                    pieces.add(piece(link.right(), link.at()));
                }
                chain.then(Op.JOIN_TEXT, link.at(), pieces.toArray(new IrNode[0]));
            } else {
                IrNode left = chain.take();
                chain.become(apply(link.op(), link.at(), link.left(), left, link.right()));
            }
        }
        return chain.result();
    }

    private static boolean isAddition(Expr.@Nullable Binary link) {
        return link != null && link.op() == BinaryOp.ADD;
    }

    /** Whether it is a literal with which anything adds up to plain text. Markup stays markup beside markup or {@code ''}. */
    private boolean isPlainText(Expr operand) {
        return operand instanceof Expr.StringLiteral literal
                && !literal.value().isEmpty()
                && !lowering.templates.mayEscape();
    }

    /** Gives the left end of a chain of operators and lists its links, since it may be too long to recurse into. */
    private static Expr unchain(Expr expr, Deque<Expr.Binary> links) {
        Expr first = expr;
        while (first instanceof Expr.Binary link) {
            links.push(link);
            first = link.left();
        }
        return first;
    }

    private IrNode piece(Expr operand, int at) {
        IrNode value = lowering.value(operand);
        return operand instanceof Expr.StringLiteral ? value : IrNode.apply(Op.TEXT_PIECE, at, value);
    }

    /** Applies an operator to a left side that is already lowered. */
    IrNode apply(BinaryOp operator, int at, Expr leftSyntax, IrNode left, Expr right) {
        Op op = switch (operator) {
            case POWER -> Op.POWER;
            case MULTIPLY -> Op.MULTIPLY;
            case DIVIDE -> Op.DIVIDE;
            case REMAINDER -> Op.REMAINDER;
            case ADD -> Op.ADD;
            case SUBTRACT -> Op.SUBTRACT;
            case SHIFT_LEFT -> Op.SHIFT_LEFT;
            case SHIFT_RIGHT -> Op.SHIFT_RIGHT;
            case LESS -> Op.LESS;
            case LESS_EQUAL -> Op.LESS_EQUAL;
            case GREATER -> Op.GREATER;
            case GREATER_EQUAL -> Op.GREATER_EQUAL;
            case EQUAL, NOT_EQUAL -> Op.EQUAL;
            case SAME, NOT_SAME -> Op.SAME;
            case BIT_AND -> Op.BIT_AND;
            case BIT_XOR -> Op.BIT_XOR;
            case BIT_OR -> Op.BIT_OR;
        };
        List<String> names = List.of(Lowering.nameOf(leftSyntax), Lowering.nameOf(right));
        IrNode operand = op == Op.ADD ? lowering.templates.joinable(right) : lowering.value(right);
        IrNode result = IrNode.apply(op, at, names, left, operand);
        boolean negated = operator == BinaryOp.NOT_EQUAL || operator == BinaryOp.NOT_SAME;
        return negated ? IrNode.apply(Op.NOT, IrNode.NOWHERE, result) : result;
    }

    IrNode logical(Expr.Logical node, boolean valueWanted, Dispatch forRight) {
        if (!valueWanted && node.op() != Expr.Logical.Op.COALESCE) {
            return shortCircuit(node, condition(node.left()), lowering.effect(node.right()), IrNode.empty());
        }
        return either(node, lowering.tested(node.left()), node.right().accept(forRight));
    }

    /** The value of a logical operator whose sides are already lowered. */
    static IrNode either(Expr.Logical node, IrNode leftValue, IrNode rightValue) {
        Variable left = Variable.temporary();
        IrNode start = left.set(leftValue);
        IrNode test = node.op() == Expr.Logical.Op.COALESCE
                ? IrNode.apply(Op.IS_NIL, IrNode.NOWHERE, left.get())
                : left.get();
        return IrNode.seq(start, shortCircuit(node, test, rightValue, left.get()));
    }

    /** A node with the truthiness of the expression, though maybe not its value. */
    IrNode condition(Expr expr) {
        if (expr instanceof Expr.Logical node && node.op() != Expr.Logical.Op.COALESCE) {
            IrNode decided = IrNode.constant(node.op() == Expr.Logical.Op.OR);
            return shortCircuit(node, condition(node.left()), condition(node.right()), decided);
        }
        if (expr instanceof Expr.Block group && group.statements().size() == 1) {
            return condition(group.statements().get(0));
        }
        return lowering.tested(expr);
    }

    private static IrNode shortCircuit(Expr.Logical node, IrNode test, IrNode right, IrNode skipped) {
        return node.op() == Expr.Logical.Op.OR
                ? new IrNode.If(test, skipped, right)
                : new IrNode.If(test, right, skipped);
    }
}
