package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Thrown;
import dev.bt.spi.value.Fault;
import java.util.ArrayList;
import java.util.List;

/** Lowers array, object and regex literals, and classes. */
final class Literals {
    private static final int MOST_HELD_VALUES = 12;

    private final Lowering lowering;

    Literals(Lowering lowering) {
        this.lowering = lowering;
    }

    IrNode regex(Expr.RegexLiteral node) {
        try {
            return IrNode.constant(lowering.regexes.of(node.source(), node.flags()));
        } catch (Fault | Thrown invalid) {
            throw lowering.program.source().error(node.at(), String.valueOf(invalid.getMessage()));
        }
    }

    IrNode array(List<Expr> elements, int at) {
        List<IrNode> values = new ArrayList<>();
        List<Object> constants = new ArrayList<>();
        for (Expr element : elements) {
            IrNode value = lowering.templates.joinable(element);
            values.add(value);
            if (value instanceof IrNode.Const constant && constant.value != null) {
                constants.add(constant.value);
            }
        }
        if (!values.isEmpty() && constants.size() == values.size()) {
            // Taking a snapshot here leaves the runs that share the constant nothing to write to it.
            return IrNode.apply(
                    Op.COPY_ARRAY, at, IrNode.constant(BtArray.copyOf(constants).snapshot()));
        }
        Chain array = new Chain(IrNode.apply(Op.NEW_ARRAY, at, count(values.size())));
        for (IrNode value : values) {
            array.then(Op.PUSH, IrNode.NOWHERE, value);
        }
        return array.result();
    }

    IrNode object(Expr.ObjectLiteral node) {
        Shape shape = lowering.shapes.of(node);
        int size = shape.size();
        if (lowering.scope.mayRepeat() && size == node.entries().size() && size > 0 && size <= MOST_HELD_VALUES) {
            return filledObject(node, shape);
        }
        Chain object = new Chain(IrNode.apply(Op.NEW_OBJECT, IrNode.NOWHERE, IrNode.constant(shape), count(size)));
        for (Expr.ObjectLiteral.Entry entry : node.entries()) {
            initialise(object, shape, entry.key(), lowering.value(entry.value()));
        }
        return object.result();
    }

    /** Each part is complete before what refers to it is made, so the JIT needs no garbage collector barriers. */
    private IrNode filledObject(Expr.ObjectLiteral node, Shape shape) {
        int size = shape.size();
        IrNode[] values = new IrNode[size];
        for (int slot = 0; slot < size; slot++) {
            values[slot] = lowering.value(node.entries().get(slot).value());
        }
        Held held = new Held(values);
        Chain bits = new Chain(IrNode.apply(Op.NEW_BITS, IrNode.NOWHERE, count(size)));
        Chain refs = new Chain(IrNode.apply(Op.NEW_REFS, IrNode.NOWHERE, count(size)));
        IrNode hasNumber = IrNode.constant(false);
        for (int slot = 0; slot < size; slot++) {
            bits.then(Op.PUT_BITS, IrNode.NOWHERE, count(slot), held.get(slot));
            refs.then(Op.PUT_REF, IrNode.NOWHERE, count(slot), held.get(slot));
            hasNumber = new IrNode.If(
                    hasNumber, IrNode.constant(true), IrNode.apply(Op.IS_NUMBER, IrNode.NOWHERE, held.get(slot)));
        }
        IrNode bitsIfAny = new IrNode.If(hasNumber, bits.result(), IrNode.constant(null));
        return held.then(
                IrNode.apply(Op.FILLED_OBJECT, IrNode.NOWHERE, IrNode.constant(shape), bitsIfAny, refs.result()));
    }

    private static IrNode count(long count) {
        return IrNode.constant(count);
    }

    IrNode type(Expr.ClassDeclaration node) {
        Shape shape = lowering.shapes.of(node);
        Chain members = new Chain(IrNode.apply(Op.NEW_MEMBERS, IrNode.NOWHERE, IrNode.constant(shape)));
        for (Expr.ClassDeclaration.ClassMember member : node.members()) {
            initialise(members, shape, member.name(), lowering.valueOrEmpty(member.value()));
        }
        return IrNode.apply(
                Op.NEW_CLASS, IrNode.NOWHERE, IrNode.constant(node.name().text()), members.result());
    }

    private static void initialise(Chain fields, Shape shape, String key, IrNode value) {
        fields.then(Op.INITIALISE, IrNode.NOWHERE, count(shape.slotOf(key)), value);
    }
}
