package dev.bt.compile.lower;

import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Op;
import dev.bt.compile.ir.Variable;
import dev.bt.runtime.ops.FieldSite;
import dev.bt.runtime.ops.MethodSite;
import dev.bt.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers property reads and writes, and calls. */
final class Accesses {
    /** More arguments than this are gathered like an array literal, which can be split. */
    private static final int MOST_INLINE_ARGUMENTS = 16;

    private final Lowering lowering;

    Accesses(Lowering lowering) {
        this.lowering = lowering;
    }

    Node readMember(Expr.Member node, Node receiver) {
        return Node.apply(Op.READ_FIELD, node.at(), fieldSite(node), receiver);
    }

    Node writeMember(Expr.Member node, Node receiver, Node value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        return Node.apply(Op.WRITE_FIELD, node.at(), names, fieldSite(node), receiver, value);
    }

    Node readIndex(Expr.Index node, Node receiver, Node key) {
        return Node.apply(Op.READ_INDEX, node.at(), receiver, key, Node.constant(isThis(node.receiver())));
    }

    Node writeIndex(Expr.Index node, Node receiver, Node key, Node value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        return Node.apply(Op.WRITE_INDEX, node.at(), names, receiver, key, value, Node.constant(isThis(node.receiver())));
    }

    private static Node fieldSite(Expr.Member node) {
        return Node.constant(new FieldSite(node.name().intern(), isThis(node.receiver())));
    }

    private static boolean isThis(Expr receiver) {
        return Lowering.nameOf(receiver).equals(Scope.THIS);
    }

    Node call(Expr.Call node) {
        Variable receiver = Variable.temporary();
        if (node.callee() instanceof Expr.Member member) {
            Node site = Node.constant(new MethodSite(member.name().intern(), isThis(member.receiver())));
            return Node.seq(
                    receiver.set(Node.apply(Op.BOX, Node.NOWHERE, lowering.receiver(member.receiver()))),
                    call(node, Node.apply(Op.FIND_METHOD, member.at(), site, receiver.get()), receiver.get()));
        }
        if (node.callee() instanceof Expr.Index index) {
            Variable callee = Variable.temporary();
            Node start = receiver.set(Node.apply(Op.BOX, Node.NOWHERE, lowering.value(index.receiver())));
            Node viaThis = Node.constant(isThis(index.receiver()));
            Node find = Node.apply(Op.FIND_INDEXED_METHOD, index.at(), receiver.get(), lowering.value(index.key()), viaThis);
            Node self = Node.apply(Op.RECEIVER_OF, Node.NOWHERE, callee.get(), receiver.get());
            return Node.seq(start, callee.set(find), call(node, callee.get(), self));
        }
        Node callee = node.callee() instanceof Expr.Name name
                ? lowering.scope.callee(name.text(), name.at())
                : Node.apply(Op.CALLEE, Node.NOWHERE, lowering.value(node.callee()));
        return call(node, callee, Node.constant(null));
    }

    private Node call(Expr.Call node, Node callee, Node receiver) {
        Node prepared = lowering.templates.beforeCalling(callee);
        if (node.args().size() > MOST_INLINE_ARGUMENTS) {
            return Node.apply(Op.SPREAD, node.at(), prepared, receiver, lowering.literals.array(node.args(), node.at()));
        }
        List<Node> operands = new ArrayList<>(List.of(prepared, receiver));
        for (Expr arg : node.args()) {
            operands.add(lowering.value(arg));
        }
        return Node.call(node.at(), operands);
    }
}
