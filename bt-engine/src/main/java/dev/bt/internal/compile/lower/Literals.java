package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Held;
import dev.bt.internal.compile.ir.Node;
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

    Node regex(Expr.RegexLiteral node) {
        try {
            return Node.constant(lowering.regexes.of(node.source(), node.flags()));
        } catch (Fault | Thrown invalid) {
            throw lowering.program.source().error(node.at(), String.valueOf(invalid.getMessage()));
        }
    }

    Node array(List<Expr> elements, int at) {
        List<Node> values = new ArrayList<>();
        List<Object> constants = new ArrayList<>();
        for (Expr element : elements) {
            Node value = lowering.value(element);
            values.add(value);
            if (value instanceof Node.Const constant && constant.value != null) {
                constants.add(constant.value);
            }
        }
        if (!values.isEmpty() && constants.size() == values.size()) {
            // Taking a snapshot here leaves the runs that share the constant nothing to write to it.
            return Node.apply(
                    Op.COPY_ARRAY, at, Node.constant(BtArray.copyOf(constants).snapshot()));
        }
        Chain array = new Chain(Node.apply(Op.NEW_ARRAY, at, count(values.size())));
        for (Node value : values) {
            array.then(Op.PUSH, Node.NOWHERE, value);
        }
        return array.result();
    }

    Node object(Expr.ObjectLiteral node) {
        Shape shape = lowering.shapes.of(node);
        int size = shape.size();
        if (lowering.scope.mayRepeat() && size == node.entries().size() && size > 0 && size <= MOST_HELD_VALUES) {
            return filledObject(node, shape);
        }
        Chain object = new Chain(Node.apply(Op.NEW_OBJECT, Node.NOWHERE, Node.constant(shape), count(size)));
        for (Expr.ObjectLiteral.Entry entry : node.entries()) {
            initialise(object, shape, entry.key(), lowering.value(entry.value()));
        }
        return object.result();
    }

    /** Each part is complete before what refers to it is made, so the JIT needs no garbage collector barriers. */
    private Node filledObject(Expr.ObjectLiteral node, Shape shape) {
        int size = shape.size();
        Node[] values = new Node[size];
        for (int slot = 0; slot < size; slot++) {
            values[slot] = lowering.value(node.entries().get(slot).value());
        }
        Held held = new Held(values);
        Chain bits = new Chain(Node.apply(Op.NEW_BITS, Node.NOWHERE, count(size)));
        Chain refs = new Chain(Node.apply(Op.NEW_REFS, Node.NOWHERE, count(size)));
        Node hasNumber = Node.constant(false);
        for (int slot = 0; slot < size; slot++) {
            bits.then(Op.PUT_BITS, Node.NOWHERE, count(slot), held.get(slot));
            refs.then(Op.PUT_REF, Node.NOWHERE, count(slot), held.get(slot));
            hasNumber =
                    new Node.If(hasNumber, Node.constant(true), Node.apply(Op.IS_NUMBER, Node.NOWHERE, held.get(slot)));
        }
        Node bitsIfAny = new Node.If(hasNumber, bits.result(), Node.constant(null));
        return held.then(Node.apply(Op.FILLED_OBJECT, Node.NOWHERE, Node.constant(shape), bitsIfAny, refs.result()));
    }

    private static Node count(long count) {
        return Node.constant(count);
    }

    Node type(Expr.ClassDeclaration node) {
        Shape shape = lowering.shapes.of(node);
        Chain members = new Chain(Node.apply(Op.NEW_MEMBERS, Node.NOWHERE, Node.constant(shape)));
        for (Expr.ClassDeclaration.ClassMember member : node.members()) {
            initialise(members, shape, member.name(), lowering.valueOrEmpty(member.value()));
        }
        return Node.apply(Op.NEW_CLASS, Node.NOWHERE, Node.constant(node.name().text()), members.result());
    }

    private static void initialise(Chain fields, Shape shape, String key, Node value) {
        fields.then(Op.INITIALISE, Node.NOWHERE, count(shape.slotOf(key)), value);
    }
}
