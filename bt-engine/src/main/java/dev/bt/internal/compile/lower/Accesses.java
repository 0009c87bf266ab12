package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.ops.FieldSite;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the reads and writes of properties and elements. */
final class Accesses {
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
    boolean mayBeHot() {
        return lowering.scope.mayRepeat();
    }

    private boolean mayBeElement(Expr.Index node) {
        return mayBeHot() && !(node.key() instanceof Expr.StringLiteral);
    }

    @Nullable
    Shape guess(Expr.Member node) {
        return mayBeHot() ? lowering.shapes.guess(node) : null;
    }

    static Node slot(Shape shape, Expr.Member node) {
        return Node.constant((long) shape.slotOf(node.name()));
    }

    static Node shortcut(Op op, Node... operands) {
        return Node.apply(op, Node.NOWHERE, operands);
    }

    private static FieldSite fieldSite(Expr.Member node) {
        return new FieldSite(node.name().intern(), isThis(node.receiver()));
    }

    static boolean isThis(Expr receiver) {
        return Lowering.nameOf(receiver).equals(LexicalScope.THIS);
    }
}
