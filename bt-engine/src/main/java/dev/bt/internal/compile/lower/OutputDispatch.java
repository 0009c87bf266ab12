package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.compile.ir.IrNode;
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
    public IrNode visitStringLiteral(Expr.StringLiteral node) {
        return IrNode.constant(lowering.templates.mayEscape() ? new TemplateText(node.value()) : node.value());
    }

    @Override
    public IrNode visitTemplate(Expr.Template node) {
        precedingIsRead = true;
        return lowering.templates.render(node, use, preceding, Op.END_AS_VALUE);
    }

    @Override
    public IrNode visitBinary(Expr.Binary node) {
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

    private IrNode add(Expr.Binary link, IrNode left) {
        Variable held = Variable.temporary();
        OutputDispatch after = new OutputDispatch(lowering, use, held);
        IrNode right = link.right().accept(after);
        List<String> names = List.of(Lowering.nameOf(link.left()), Lowering.nameOf(link.right()));
        return after.precedingIsRead
                ? IrNode.seq(held.set(left), IrNode.apply(Op.ADD_PIECES, link.at(), names, held.get(), right))
                : IrNode.apply(Op.ADD_PIECES, link.at(), names, left, right);
    }

    @Override
    public IrNode visitCall(Expr.Call node) {
        if (!(node.callee() instanceof Expr.Member member)
                || !member.name().equals(JOIN)
                || node.args().size() > 1
                || Lowering.nameOf(member.receiver()).equals(LexicalScope.THIS)) {
            return super.visitCall(node);
        }
        Variable receiver = Variable.temporary();
        Variable separator = Variable.temporary();
        IrNode start = receiver.set(IrNode.apply(Op.BOX, IrNode.NOWHERE, lowering.receiver(member.receiver())));
        Expr argument = node.args().isEmpty()
                ? new Expr.StringLiteral(",", node.span())
                : node.args().get(0);
        IrNode evaluate = separator.set(argument.accept(new OutputDispatch(lowering, Rendering.Use.VALUE)));

        IrNode method =
                IrNode.apply(Op.FIND_METHOD, member.at(), IrNode.constant(new MethodSite(JOIN, false)), receiver.get());
        List<IrNode> call = new ArrayList<>(List.of(lowering.tags.beforeCalling(method), receiver.get()));
        if (!node.args().isEmpty()) {
            call.add(IrNode.apply(Op.WHOLE_VALUE, node.at(), separator.get()));
        }
        return IrNode.seq(
                start,
                evaluate,
                new IrNode.If(
                        IrNode.apply(Op.JOINS_PIECES, IrNode.NOWHERE, receiver.get()),
                        IrNode.apply(Op.JOIN_PIECES, node.at(), receiver.get(), separator.get()),
                        IrNode.call(node.at(), call)));
    }
}
