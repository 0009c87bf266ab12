package dev.bt.compile.lower;

import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Op;
import dev.bt.runtime.BtArray;
import dev.bt.runtime.Fault;
import dev.bt.runtime.Shape;
import dev.bt.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers array, object and regex literals, and classes. */
final class Literals {
    private final Lowering lowering;

    Literals(Lowering lowering) {
        this.lowering = lowering;
    }

    Node regex(Expr.RegexLiteral node) {
        try {
            return Node.constant(lowering.regexes.of(node.source(), node.flags()));
        } catch (Fault invalid) {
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
        Chain array = new Chain(Node.apply(Op.NEW_ARRAY, at, Node.constant((long) values.size())));
        for (Node value : values) {
            array.then(Op.PUSH, Node.NOWHERE, value);
        }
        return array.result();
    }

    Node object(Expr.ObjectLiteral node) {
        Shape shape = lowering.shapes.of(node);
        Chain object = new Chain(
                Node.apply(Op.NEW_OBJECT, Node.NOWHERE, Node.constant(shape), Node.constant((long) shape.size())));
        for (Expr.ObjectLiteral.Entry entry : node.entries()) {
            initialise(object, shape, entry.key(), lowering.value(entry.value()));
        }
        return object.result();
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
        fields.then(Op.INITIALISE, Node.NOWHERE, Node.constant((long) shape.slotOf(key)), value);
    }
}
