package dev.bt.compile.lower;

import dev.bt.compile.ir.Held;
import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Op;
import dev.bt.compile.ir.Variable;
import dev.bt.runtime.Shape;
import dev.bt.runtime.ops.FieldSite;
import dev.bt.runtime.ops.MethodSite;
import dev.bt.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers property reads and writes, and calls. */
final class Accesses {
    /** More arguments than this are gathered like an array literal, which can be split. */
    private static final int MOST_INLINE_ARGUMENTS = 16;

    private final Lowering lowering;

    Accesses(Lowering lowering) {
        this.lowering = lowering;
    }

    Node readMember(Expr.Member node, Node receiver) {
        FieldSite site = fieldSite(node);
        if (!mayBeHot()) {
            return Node.apply(Op.READ_FIELD, node.at(), Node.constant(site), receiver);
        }
        Shape shape = guess(node);
        Held held = new Held(receiver);
        Node general = Node.fallback(Op.READ_FIELD, node.at(), List.of(), Node.constant(site), held.get(0));
        if (shape != null) {
            return held.then(Node.Shortcut.toMember(
                    shortcut(Op.FIELD, held.get(0), Node.constant(shape), slot(shape, node)),
                    shortcut(Op.FIELD_BITS, held.get(0), slot(shape, node)),
                    general));
        }
        Variable slot = Variable.temporary();
        return held.then(Node.seq(
                slot.set(shortcut(Op.USUAL_SLOT, Node.constant(site), held.get(0))),
                Node.Shortcut.toMember(
                        shortcut(Op.FIELD_IN, held.get(0), slot.get()),
                        shortcut(Op.FIELD_BITS, held.get(0), slot.get()),
                        general)));
    }

    Node writeMember(Expr.Member node, Node receiver, Node value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        Shape shape = guess(node);
        if (shape == null) {
            return Node.apply(Op.WRITE_FIELD, node.at(), names, Node.constant(fieldSite(node)), receiver, value);
        }
        Held held = new Held(receiver, value);
        return held.then(new Node.If(
                shortcut(Op.UPDATE_FIELD, held.get(0), Node.constant(shape), slot(shape, node), held.get(1)),
                Node.empty(),
                Node.fallback(
                        Op.WRITE_FIELD, node.at(), names, Node.constant(fieldSite(node)), held.get(0), held.get(1))));
    }

    Node readIndex(Expr.Index node, Node receiver, Node key) {
        Node viaThis = Node.constant(isThis(node.receiver()));
        if (!mayBeElement(node)) {
            return Node.apply(Op.READ_INDEX, node.at(), receiver, key, viaThis);
        }
        Held held = new Held(receiver, key);
        Node general = Node.fallback(Op.READ_INDEX, node.at(), List.of(), held.get(0), held.get(1), viaThis);
        return held.then(Node.Shortcut.toNumber(
                shortcut(Op.ELEMENT_TAG, held.get(0), held.get(1)),
                shortcut(Op.ELEMENT_BITS, held.get(0), held.get(1)),
                Node.Shortcut.toOther(shortcut(Op.ELEMENT, held.get(0), held.get(1)), general)));
    }

    Node writeIndex(Expr.Index node, Node receiver, Node key, Node value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        Node viaThis = Node.constant(isThis(node.receiver()));
        if (!mayBeElement(node)) {
            return Node.apply(Op.WRITE_INDEX, node.at(), names, receiver, key, value, viaThis);
        }
        Held held = new Held(receiver, key, value);
        return held.then(new Node.If(
                shortcut(Op.UPDATE_ELEMENT, held.get(0), held.get(1), held.get(2)),
                Node.empty(),
                Node.fallback(Op.WRITE_INDEX, node.at(), names, held.get(0), held.get(1), held.get(2), viaThis)));
    }

    /** Shortcuts double the length of an access, so code that runs once goes without. */
    private boolean mayBeHot() {
        return lowering.scope.mayRepeat();
    }

    private boolean mayBeElement(Expr.Index node) {
        return mayBeHot() && !(node.key() instanceof Expr.StringLiteral);
    }

    private @Nullable Shape guess(Expr.Member node) {
        return mayBeHot() ? lowering.shapes.guess(node) : null;
    }

    private static Node slot(Shape shape, Expr.Member node) {
        return Node.constant((long) shape.slotOf(node.name()));
    }

    private static Node shortcut(Op op, Node... operands) {
        return Node.apply(op, Node.NOWHERE, operands);
    }

    private Node method(Expr.Member node, Variable receiver) {
        MethodSite site = site(node);
        Node find = find(node, site, receiver);
        if (!mayBeHot()) {
            return find;
        }
        Shape shape = guess(node);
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

    private static FieldSite fieldSite(Expr.Member node) {
        return new FieldSite(node.name().intern(), isThis(node.receiver()));
    }

    static boolean isThis(Expr receiver) {
        return Lowering.nameOf(receiver).equals(Scope.THIS);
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
                ? lowering.scope.callee(name.text(), name.at())
                : Node.apply(Op.CALLEE, Node.NOWHERE, lowering.value(node.callee()));
        return call(node, callee, Node.constant(null));
    }

    private boolean isPush(Expr.Call node, Expr.Member member) {
        return mayBeHot() && member.name().equals("push") && node.args().size() == 1;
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
}
