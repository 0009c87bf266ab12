package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.BinaryOp;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers everything that writes a variable or a property. */
final class Assignments {
    /** The one predefined constant whose name does not look like one. */
    private static final String READ_ONLY_GLOBAL = "ffi";

    private final Lowering lowering;

    Assignments(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Writes a name, which defines it if it is a constant. */
    Node bind(Expr.Name name, Node value, boolean valueWanted) {
        Variable variable = lowering.variableOf(name);
        if (variable.isGlobal() && name.text().equals(READ_ONLY_GLOBAL)) {
            return Node.seq(value, new Node.Throw(Node.apply(Op.READ_ONLY, name.at(), Node.constant(name.text()))));
        }
        Node write = variable.set(name.isConstant() ? checkedDefinition(name, variable, value) : value);
        return valueWanted ? Node.seq(write, variable.get()) : write;
    }

    private Node checkedDefinition(Expr.Name name, Variable constant, Node value) {
        Variable held = Variable.temporary();
        Node global = new Node.CellOf(lowering.scope.global(name.text()));
        Node check = Node.apply(Op.CHECK_DEFINABLE, name.at(), global, new Node.IsBound(constant));
        return Node.seq(held.set(value), check, held.get());
    }

    Node declare(Expr.BareDeclaration node) {
        if (node.names().size() == 1) {
            Expr.Name name = node.names().get(0);
            if (name.isConstant()) {
                return lowering.value(name);
            }
            Variable variable = lowering.variableOf(name);
            return new Node.If(new Node.IsBound(variable), variable.get(), bind(name, Node.empty(), false));
        }
        List<Node> steps = new ArrayList<>();
        for (Expr.Name name : node.names()) {
            steps.add(bind(name, Node.empty(), false));
        }
        return Node.seq(steps);
    }

    Node assign(Expr.Assign node, boolean valueWanted) {
        BinaryOp operator = node.op();
        Target target = new Target(node.target(), operator != null);
        Node value = operator == null
                ? lowering.value(node.value())
                : lowering.operators.apply(operator, node.at(), node.target(), target.read(), node.value());
        return target.write(value, valueWanted);
    }

    Node increment(Expr.Increment node, boolean valueWanted) {
        Target target = new Target(node.target(), true);
        if (node.prefix() || !valueWanted) {
            return target.write(stepped(node, target.read()), valueWanted);
        }
        Variable old = Variable.temporary();
        return Node.seq(target.write(stepped(node, Node.seq(old.set(target.read()), old.get())), false), old.get());
    }

    private static Node stepped(Expr.Increment node, Node value) {
        List<String> names = List.of(Lowering.nameOf(node.target()));
        return Node.apply(Op.INCREMENT, node.at(), names, value, Node.constant((long) node.delta()));
    }

    Node destructure(List<Expr.Name> names, Node value, int at) {
        Variable container = Variable.temporary();
        return Node.seq(container.set(value), bindParts(names, container, at), container.get());
    }

    Node use(Expr.Use node) {
        Node value = lowering.value(node.value());
        if (node.names().isEmpty()) {
            return lowering.scope.useAll(value, node.at());
        }
        Variable object = Variable.temporary();
        Node isObject = Node.apply(Op.IS_OBJECT, Node.NOWHERE, object.get());
        return Node.seq(object.set(value), Node.when(isObject, bindParts(node.names(), object, node.at())));
    }

    private Node bindParts(List<Expr.Name> names, Variable container, int at) {
        List<Node> steps = new ArrayList<>();
        for (Expr.Name name : names) {
            Node position = Node.constant((long) steps.size());
            steps.add(bind(
                    name, Node.apply(Op.PART_OF, at, container.get(), position, Node.constant(name.text())), false));
        }
        return Node.seq(steps);
    }

    /** What an assignment writes. The receiver and key of a property are evaluated once, even if it is read too. */
    private final class Target {
        private final Expr syntax;
        private final List<Expr> parts;
        private final List<Variable> held = new ArrayList<>();
        private final List<Node> steps = new ArrayList<>();

        Target(Expr syntax, boolean isRead) {
            this.syntax = syntax;
            this.parts = syntax.children();
            if (isRead && !allRepeatable(parts)) {
                for (Expr part : parts) {
                    Variable variable = Variable.temporary();
                    steps.add(variable.set(lowering.value(part)));
                    held.add(variable);
                }
            }
        }

        /** The write and the read evaluate their parts one straight after the other, so names can be read twice. */
        private static boolean allRepeatable(List<Expr> parts) {
            for (Expr part : parts) {
                if (!(part instanceof Expr.Name
                        || part instanceof Expr.IntLiteral
                        || part instanceof Expr.StringLiteral)) {
                    return false;
                }
            }
            return true;
        }

        private Node part(int index) {
            return held.isEmpty()
                    ? lowering.value(parts.get(index))
                    : held.get(index).get();
        }

        Node read() {
            if (syntax instanceof Expr.Member member) {
                return lowering.accesses.readMember(member, part(0));
            }
            return syntax instanceof Expr.Index index
                    ? lowering.accesses.readIndex(index, part(0), part(1))
                    : lowering.value(syntax);
        }

        Node write(Node value, boolean valueWanted) {
            if (syntax instanceof Expr.Name name) {
                return bind(name, value, valueWanted);
            }
            Variable result = Variable.temporary();
            Node written = valueWanted ? Node.seq(result.set(value), result.get()) : value;
            steps.add(
                    syntax instanceof Expr.Member member
                            ? lowering.accesses.writeMember(member, part(0), written)
                            : lowering.accesses.writeIndex((Expr.Index) syntax, part(0), part(1), written));
            if (valueWanted) {
                steps.add(result.get());
            }
            return Node.seq(steps);
        }
    }
}
