package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.MethodSite;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.render.TemplateText;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers an expression whose value goes straight to the output. The parts of a {@code +} chain or {@code join} stay
 * apart, so that each is escaped as what it is.
 */
final class OutputDispatch extends Dispatch {
    private static final String JOIN = "join";

    private final Lowering lowering;
    private final Rendering.Use use;

    /** In the right operand of a {@code +}: the value of the left one, after which a template there will stand. */
    private final @Nullable Variable preceding;

    private boolean precedingIsRead;

    OutputDispatch(Lowering lowering, Rendering.Use use) {
        this(lowering, use, null);
    }

    private OutputDispatch(Lowering lowering, Rendering.Use use, @Nullable Variable preceding) {
        super(lowering, true);
        this.lowering = lowering;
        this.use = use;
        this.preceding = preceding;
    }

    @Override
    public Node visitStringLiteral(Expr.StringLiteral node) {
        return Node.constant(lowering.templates.mayEscape() ? new TemplateText(node.value()) : node.value());
    }

    @Override
    public Node visitTemplate(Expr.Template node) {
        precedingIsRead = true;
        return lowering.templates.render(node, use, preceding, Op.END_AS_VALUE);
    }

    @Override
    public Node visitBinary(Expr.Binary node) {
        Deque<Expr.Binary> links = new ArrayDeque<>();
        Expr first = node;
        while (first instanceof Expr.Binary link && link.op() == BinaryOp.ADD) {
            links.push(link);
            first = link.left();
        }
        if (links.isEmpty()) {
            return super.visitBinary(node);
        }
        Chain chain = new Chain(first.accept(this));
        for (Expr.Binary link : links) {
            chain.become(add(link, chain.take()));
        }
        return chain.result();
    }

    private Node add(Expr.Binary link, Node left) {
        Variable held = Variable.temporary();
        OutputDispatch after = new OutputDispatch(lowering, use, held);
        Node right = link.right().accept(after);
        List<String> names = List.of(Lowering.nameOf(link.left()), Lowering.nameOf(link.right()));
        return after.precedingIsRead
                ? Node.seq(held.set(left), Node.apply(Op.ADD_PIECES, link.at(), names, held.get(), right))
                : Node.apply(Op.ADD_PIECES, link.at(), names, left, right);
    }

    @Override
    public Node visitCall(Expr.Call node) {
        if (!(node.callee() instanceof Expr.Member member)
                || !member.name().equals(JOIN)
                || node.args().size() > 1
                || Lowering.nameOf(member.receiver()).equals(LexicalScope.THIS)) {
            return super.visitCall(node);
        }
        Variable receiver = Variable.temporary();
        Variable separator = Variable.temporary();
        Node start = receiver.set(Node.apply(Op.BOX, Node.NOWHERE, lowering.receiver(member.receiver())));
        Expr argument = node.args().isEmpty()
                ? new Expr.StringLiteral(",", node.span())
                : node.args().get(0);
        Node evaluate = separator.set(argument.accept(new OutputDispatch(lowering, Rendering.Use.VALUE)));

        Node method =
                Node.apply(Op.FIND_METHOD, member.at(), Node.constant(new MethodSite(JOIN, false)), receiver.get());
        List<Node> call = new ArrayList<>(List.of(lowering.templates.beforeCalling(method), receiver.get()));
        if (!node.args().isEmpty()) {
            call.add(Node.apply(Op.WHOLE_VALUE, node.at(), separator.get()));
        }
        return Node.seq(
                start,
                evaluate,
                new Node.If(
                        Node.apply(Op.JOINS_PIECES, Node.NOWHERE, receiver.get()),
                        Node.apply(Op.JOIN_PIECES, node.at(), receiver.get(), separator.get()),
                        Node.call(node.at(), call)));
    }
}
