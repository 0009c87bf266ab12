package dev.bt.internal.compile.lower;

import static dev.bt.internal.compile.lower.Accesses.isThis;
import static dev.bt.internal.compile.lower.Accesses.shortcut;
import static dev.bt.internal.compile.lower.Accesses.slot;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.MethodSite;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.Shape;
import java.util.ArrayList;
import java.util.List;

/** Lowers the calls of functions and methods. */
final class CallLowering {
    /** More arguments than this are gathered like an array literal, which can be split. */
    private static final int MOST_INLINE_ARGUMENTS = 16;

    private final Lowering lowering;

    CallLowering(Lowering lowering) {
        this.lowering = lowering;
    }

    Node call(Expr.Call node) {
        Variable receiver = Variable.temporary();
        if (node.callee() instanceof Expr.Member member) {
            return Node.seq(
                    receiver.set(Node.apply(Op.BOX, Node.NOWHERE, lowering.receiver(member.receiver()))),
                    isPush(node, member)
                            ? push(node, member, receiver)
                            : call(node, method(member, receiver), receiver.get()));
        }
        if (node.callee() instanceof Expr.Index index) {
            Variable callee = Variable.temporary();
            Node start = receiver.set(Node.apply(Op.BOX, Node.NOWHERE, lowering.value(index.receiver())));
            Node viaThis = Node.constant(isThis(index.receiver()));
            Node find = Node.apply(
                    Op.FIND_INDEXED_METHOD, index.at(), receiver.get(), lowering.value(index.key()), viaThis);
            Node self = Node.apply(Op.RECEIVER_OF, Node.NOWHERE, callee.get(), receiver.get());
            return Node.seq(start, callee.set(find), call(node, callee.get(), self));
        }
        Node callee = node.callee() instanceof Expr.Name name
                ? lowering.scope.callee(lowering.resolution.symbolOf(name), name.at())
                : Node.apply(Op.CALLEE, Node.NOWHERE, lowering.value(node.callee()));
        return call(node, callee, Node.constant(null));
    }

    private boolean isPush(Expr.Call node, Expr.Member member) {
        return lowering.accesses.mayBeHot()
                && member.name().equals("push")
                && node.args().size() == 1;
    }

    /** Filling an array is so common, and so cheap, that finding the method would be most of its cost. */
    private Node push(Expr.Call node, Expr.Member member, Variable receiver) {
        Variable callee = Variable.temporary();
        Variable value = Variable.temporary();
        Node find = lowering.templates.beforeCalling(find(member, site(member), receiver));
        return Node.seq(
                callee.set(new Node.If(shortcut(Op.IS_ARRAY, receiver.get()), Node.empty(), find)),
                value.set(lowering.value(node.args().get(0))),
                new Node.If(
                        shortcut(Op.IS_ARRAY, receiver.get()),
                        Node.apply(Op.PUSH, node.at(), receiver.get(), value.get()),
                        Node.call(node.at(), List.of(callee.get(), receiver.get(), value.get()))));
    }

    private Node call(Expr.Call node, Node callee, Node receiver) {
        Node prepared = lowering.templates.beforeCalling(callee);
        if (node.args().size() > MOST_INLINE_ARGUMENTS) {
            return Node.apply(
                    Op.SPREAD, node.at(), prepared, receiver, lowering.literals.array(node.args(), node.at()));
        }
        List<Node> operands = new ArrayList<>(List.of(prepared, receiver));
        for (Expr arg : node.args()) {
            operands.add(lowering.value(arg));
        }
        return Node.call(node.at(), operands);
    }

    private Node method(Expr.Member node, Variable receiver) {
        MethodSite site = site(node);
        Node find = find(node, site, receiver);
        if (!lowering.accesses.mayBeHot()) {
            return find;
        }
        Shape shape = lowering.accesses.guess(node);
        return Node.Shortcut.toOther(
                shape == null
                        ? shortcut(Op.USUAL_METHOD, Node.constant(site), receiver.get())
                        : shortcut(Op.METHOD, receiver.get(), Node.constant(shape), slot(shape, node)),
                find);
    }

    private static MethodSite site(Expr.Member node) {
        return new MethodSite(node.name().intern(), isThis(node.receiver()));
    }

    private static Node find(Expr.Member node, MethodSite site, Variable receiver) {
        return Node.apply(Op.FIND_METHOD, node.at(), Node.constant(site), receiver.get());
    }
}
