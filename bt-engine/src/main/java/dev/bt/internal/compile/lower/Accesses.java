package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.IrNode;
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

    IrNode readMember(Expr.Member node, IrNode receiver) {
        FieldSite site = fieldSite(node);
        if (!mayBeHot()) {
            return IrNode.apply(Op.READ_FIELD, node.at(), IrNode.constant(site), receiver);
        }
        Shape shape = guess(node);
        Held held = new Held(receiver);
        IrNode general = IrNode.fallback(Op.READ_FIELD, node.at(), List.of(), IrNode.constant(site), held.get(0));
        if (shape != null) {
            return held.then(IrNode.Shortcut.toMember(
                    shortcut(Op.FIELD, held.get(0), IrNode.constant(shape), slot(shape, node)),
                    shortcut(Op.FIELD_BITS, held.get(0), slot(shape, node)),
                    general));
        }
        Variable slot = Variable.temporary();
        return held.then(IrNode.seq(
                slot.set(shortcut(Op.USUAL_SLOT, IrNode.constant(site), held.get(0))),
                IrNode.Shortcut.toMember(
                        shortcut(Op.FIELD_IN, held.get(0), slot.get()),
                        shortcut(Op.FIELD_BITS, held.get(0), slot.get()),
                        general)));
    }

    IrNode writeMember(Expr.Member node, IrNode receiver, IrNode value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        Shape shape = guess(node);
        if (shape == null) {
            return IrNode.apply(Op.WRITE_FIELD, node.at(), names, IrNode.constant(fieldSite(node)), receiver, value);
        }
        Held held = new Held(receiver, value);
        return held.then(new IrNode.If(
                shortcut(Op.UPDATE_FIELD, held.get(0), IrNode.constant(shape), slot(shape, node), held.get(1)),
                IrNode.empty(),
                IrNode.fallback(
                        Op.WRITE_FIELD, node.at(), names, IrNode.constant(fieldSite(node)), held.get(0), held.get(1))));
    }

    IrNode readIndex(Expr.Index node, IrNode receiver, IrNode key) {
        IrNode viaThis = IrNode.constant(isThis(node.receiver()));
        if (!mayBeElement(node)) {
            return IrNode.apply(Op.READ_INDEX, node.at(), receiver, key, viaThis);
        }
        Held held = new Held(receiver, key);
        IrNode general = IrNode.fallback(Op.READ_INDEX, node.at(), List.of(), held.get(0), held.get(1), viaThis);
        return held.then(IrNode.Shortcut.toNumber(
                shortcut(Op.ELEMENT_TAG, held.get(0), held.get(1)),
                shortcut(Op.ELEMENT_BITS, held.get(0), held.get(1)),
                IrNode.Shortcut.toOther(shortcut(Op.ELEMENT, held.get(0), held.get(1)), general)));
    }

    IrNode writeIndex(Expr.Index node, IrNode receiver, IrNode key, IrNode value) {
        List<String> names = List.of(Lowering.nameOf(node.receiver()));
        IrNode viaThis = IrNode.constant(isThis(node.receiver()));
        if (!mayBeElement(node)) {
            return IrNode.apply(Op.WRITE_INDEX, node.at(), names, receiver, key, value, viaThis);
        }
        Held held = new Held(receiver, key, value);
        return held.then(new IrNode.If(
                shortcut(Op.UPDATE_ELEMENT, held.get(0), held.get(1), held.get(2)),
                IrNode.empty(),
                IrNode.fallback(Op.WRITE_INDEX, node.at(), names, held.get(0), held.get(1), held.get(2), viaThis)));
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

    static IrNode slot(Shape shape, Expr.Member node) {
        return IrNode.constant((long) shape.slotOf(node.name()));
    }

    static IrNode shortcut(Op op, IrNode... operands) {
        return IrNode.apply(op, IrNode.NOWHERE, operands);
    }

    private static FieldSite fieldSite(Expr.Member node) {
        return new FieldSite(node.name().intern(), isThis(node.receiver()));
    }

    static boolean isThis(Expr receiver) {
        return Lowering.nameOf(receiver).equals(LexicalScope.THIS);
    }
}
