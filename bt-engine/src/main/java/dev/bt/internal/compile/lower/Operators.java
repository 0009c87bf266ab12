package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayDeque;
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
        int additions = leadingAdditions(links);
        Chain chain = new Chain(
                first instanceof Expr.StringLiteral start && additions > 1 && isPlainText(start)
                        ? text(start, links, additions)
                        : additions > 0 ? lowering.templates.joinable(first) : lowering.value(first));
        for (Expr.Binary link : links) {
            IrNode left = chain.take();
            chain.become(apply(link.op(), link.at(), link.left(), left, link.right()));
        }
        return chain.result();
    }

    /** Whether whatever is added to the literal gives plain text. Markup stays markup after other markup or {@code ''}. */
    private boolean isPlainText(Expr.StringLiteral start) {
        return !start.value().isEmpty() && !lowering.templates.mayEscape();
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

    private static int leadingAdditions(Deque<Expr.Binary> links) {
        int additions = 0;
        for (Expr.Binary link : links) {
            if (link.op() != BinaryOp.ADD) {
                break;
            }
            additions++;
        }
        return additions;
    }

    /** Takes the additions that follow a string literal from {@code links}, and builds their text in one go. */
    private IrNode text(Expr.StringLiteral start, Deque<Expr.Binary> links, int additions) {
        long literalLength = start.value().length();
        for (Expr.Binary link : links) {
            if (link.right() instanceof Expr.StringLiteral literal) {
                literalLength += literal.value().length();
            }
        }
        IrNode builder = IrNode.apply(Op.START_TEXT, IrNode.NOWHERE, IrNode.constant(literalLength));
        return IrNode.apply(Op.FINISH_TEXT, IrNode.NOWHERE, appended(builder, start, links, additions));
    }

    /**
     * {@code left + ('text' + ...)}, with the pieces written straight after {@code left}; null for any other right
     * side.
     */
    private @Nullable IrNode continuedText(IrNode left, Expr right, int at) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        // The first piece claims the buffer, so it must not be empty.
        if (!(unchain(right, links) instanceof Expr.StringLiteral start)
                || !isPlainText(start)
                || links.isEmpty()
                || leadingAdditions(links) < links.size()) {
            return null;
        }
        Variable before = Variable.temporary();
        IrNode builder =
                appended(IrNode.apply(Op.CONTINUE_TEXT, IrNode.NOWHERE, before.get()), start, links, links.size());
        return IrNode.seq(before.set(left), IrNode.apply(Op.FINISH_CONTINUED_TEXT, at, before.get(), builder));
    }

    private IrNode appended(IrNode builder, Expr.StringLiteral start, Deque<Expr.Binary> links, int additions) {
        Chain text = new Chain(builder);
        append(text, start, start.at());
        for (int i = 0; i < additions; i++) {
            Expr.Binary link = links.pop();
            append(text, link.right(), link.at());
        }
        return text.result();
    }

    private void append(Chain text, Expr part, int at) {
        if (part instanceof Expr.StringLiteral literal && literal.value().length() == 1) {
            text.then(Op.APPEND_CHARACTER, IrNode.NOWHERE, IrNode.constant((long)
                    literal.value().charAt(0)));
        } else if (part instanceof Expr.StringLiteral literal) {
            text.then(Op.APPEND_LITERAL, IrNode.NOWHERE, IrNode.constant(literal.value()));
        } else {
            text.then(Op.APPEND, at, lowering.value(part));
        }
    }

    /** Applies an operator to a left side that is already lowered. */
    IrNode apply(BinaryOp operator, int at, Expr leftSyntax, IrNode left, Expr right) {
        IrNode text = operator == BinaryOp.ADD ? continuedText(left, right, at) : null;
        if (text != null) {
            return text;
        }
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
