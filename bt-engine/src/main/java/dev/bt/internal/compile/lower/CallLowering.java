package dev.bt.internal.compile.lower;

import static dev.bt.internal.compile.lower.Accesses.isThis;
import static dev.bt.internal.compile.lower.Accesses.shortcut;
import static dev.bt.internal.compile.lower.Accesses.slot;

import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.MethodSite;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Lowers the calls of functions and methods. */
final class CallLowering {
    /** More arguments than this are gathered like an array literal, which can be split. */
    private static final int MOST_INLINE_ARGUMENTS = 16;

    /** The built-ins that run another unit, which sees the variables of the template around the call. */
    static final Set<String> LOADERS = Set.of("include", "include_once", "eval");

    /** The methods whose arguments may be joined with markup. */
    private static final Set<String> JOINERS = Set.of("join", "push", "unshift");

    private final Lowering lowering;

    CallLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    IrNode call(Expr.Call node) {
        Variable receiver = Variable.temporary();
        if (node.callee() instanceof Expr.Member member) {
            return IrNode.seq(
                    receiver.set(IrNode.apply(Op.BOX, IrNode.NOWHERE, lowering.receiver(member.receiver()))),
                    isPush(node, member)
                            ? push(node, member, receiver)
                            : call(node, method(member, receiver), receiver.get()));
        }
        if (node.callee() instanceof Expr.Index index) {
            Variable callee = Variable.temporary();
            IrNode start = receiver.set(IrNode.apply(Op.BOX, IrNode.NOWHERE, lowering.value(index.receiver())));
            IrNode viaThis = IrNode.constant(isThis(index.receiver()));
            IrNode find = IrNode.apply(
                    Op.FIND_INDEXED_METHOD, index.at(), receiver.get(), lowering.value(index.key()), viaThis);
            IrNode self = IrNode.apply(Op.RECEIVER_OF, IrNode.NOWHERE, callee.get(), receiver.get());
            return IrNode.seq(start, callee.set(find), call(node, callee.get(), self));
        }
        IrNode callee = node.callee() instanceof Expr.Name name
                ? lowering.scope.callee(lowering.resolution.symbolOf(name), name.at())
                : IrNode.apply(Op.CALLEE, node.at(), lowering.value(node.callee()));
        return LOADERS.contains(Lowering.nameOf(node.callee()))
                        && !lowering.scope.blockVariables.visible().isEmpty()
                ? callInBlock(node, callee)
                : call(node, callee, IrNode.constant(null));
    }

    private IrNode callInBlock(Expr.Call node, IrNode loader) {
        List<Symbol> visible = lowering.scope.blockVariables.visible();
        Chain values = new Chain(IrNode.apply(Op.NEW_ARRAY, node.at(), IrNode.constant((long) visible.size())));
        for (Symbol symbol : visible) {
            values.then(
                    Op.PUSH, IrNode.NOWHERE, lowering.scope.variableOf(symbol).get());
        }
        return IrNode.apply(
                Op.CALL_IN_BLOCK,
                node.at(),
                lowering.tags.beforeCalling(loader),
                lowering.literals.array(node.args(), node.at()),
                IrNode.constant(visible.stream().map(Symbol::name).toList()),
                values.result());
    }

    private boolean isPush(Expr.Call node, Expr.Member member) {
        return lowering.accesses.mayBeHot()
                && member.name().equals("push")
                && node.args().size() == 1;
    }

    /** Filling an array is so common, and so cheap, that finding the method would be most of its cost. */
    private IrNode push(Expr.Call node, Expr.Member member, Variable receiver) {
        Variable callee = Variable.temporary();
        Variable value = Variable.temporary();
        IrNode find = lowering.tags.beforeCalling(find(member, site(member), receiver));
        return IrNode.seq(
                callee.set(new IrNode.If(shortcut(Op.IS_ARRAY, receiver.get()), IrNode.empty(), find)),
                value.set(lowering.templates.joinable(node.args().get(0))),
                new IrNode.If(
                        shortcut(Op.IS_ARRAY, receiver.get()),
                        IrNode.apply(Op.PUSH, node.at(), receiver.get(), value.get()),
                        IrNode.call(node.at(), List.of(callee.get(), receiver.get(), value.get()))));
    }

    private IrNode call(Expr.Call node, IrNode callee, IrNode receiver) {
        IrNode prepared = lowering.tags.beforeCalling(callee);
        if (node.args().size() > MOST_INLINE_ARGUMENTS) {
            return IrNode.apply(
                    Op.SPREAD, node.at(), prepared, receiver, lowering.literals.array(node.args(), node.at()));
        }
        boolean joins = node.callee() instanceof Expr.Member member && JOINERS.contains(member.name());
        List<IrNode> operands = new ArrayList<>(List.of(prepared, receiver));
        for (Expr arg : node.args()) {
            operands.add(joins ? lowering.templates.joinable(arg) : lowering.value(arg));
        }
        return IrNode.call(node.at(), operands);
    }

    private IrNode method(Expr.Member node, Variable receiver) {
        MethodSite site = site(node);
        IrNode find = find(node, site, receiver);
        if (!lowering.accesses.mayBeHot()) {
            return find;
        }
        Shape shape = lowering.accesses.guess(node);
        return IrNode.Shortcut.toOther(
                shape == null
                        ? shortcut(Op.USUAL_METHOD, IrNode.constant(site), receiver.get())
                        : shortcut(Op.METHOD, receiver.get(), IrNode.constant(shape), slot(shape, node)),
                find);
    }

    private static MethodSite site(Expr.Member node) {
        return new MethodSite(node.name().intern(), isThis(node.receiver()));
    }

    private static IrNode find(Expr.Member node, MethodSite site, Variable receiver) {
        return IrNode.apply(Op.FIND_METHOD, node.at(), IrNode.constant(site), receiver.get());
    }
}
