package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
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
    IrNode bind(Expr.Name name, IrNode value, boolean valueWanted) {
        Variable variable = lowering.variableOf(name);
        if (variable.isGlobal() && name.text().equals(READ_ONLY_GLOBAL)) {
            return IrNode.seq(
                    value, new IrNode.Throw(IrNode.apply(Op.READ_ONLY, name.at(), IrNode.constant(name.text()))));
        }
        IrNode write = variable.set(name.isConstant() ? checkedDefinition(name, variable, value) : value);
        return valueWanted ? IrNode.seq(write, variable.get()) : write;
    }

    private IrNode checkedDefinition(Expr.Name name, Variable constant, IrNode value) {
        Variable held = Variable.temporary();
        IrNode global = new IrNode.CellOf(lowering.scope.global(name.text()));
        IrNode check = IrNode.apply(Op.CHECK_DEFINABLE, name.at(), global, new IrNode.IsBound(constant));
        return IrNode.seq(held.set(value), check, held.get());
    }

    IrNode declare(Expr.BareDeclaration node) {
        if (node.names().size() == 1) {
            Expr.Name name = node.names().get(0);
            if (name.isConstant()) {
                return lowering.value(name);
            }
            Variable variable = lowering.variableOf(name);
            return new IrNode.If(new IrNode.IsBound(variable), variable.get(), bind(name, IrNode.empty(), false));
        }
        List<IrNode> steps = new ArrayList<>();
        for (Expr.Name name : node.names()) {
            steps.add(bind(name, IrNode.empty(), false));
        }
        return IrNode.seq(steps);
    }

    IrNode assign(Expr.Assign node, boolean valueWanted) {
        BinaryOp operator = node.op();
        Target target = new Target(node.target(), operator != null);
        IrNode value = operator == null
                ? lowering.templates.joinable(node.value())
                : lowering.operators.apply(operator, node.at(), node.target(), target.read(), node.value());
        return target.write(value, valueWanted);
    }

    IrNode increment(Expr.Increment node, boolean valueWanted) {
        Target target = new Target(node.target(), true);
        if (node.prefix() || !valueWanted) {
            return target.write(stepped(node, target.read()), valueWanted);
        }
        Variable old = Variable.temporary();
        return IrNode.seq(target.write(stepped(node, IrNode.seq(old.set(target.read()), old.get())), false), old.get());
    }

    private static IrNode stepped(Expr.Increment node, IrNode value) {
        List<String> names = List.of(Lowering.nameOf(node.target()));
        return IrNode.apply(Op.INCREMENT, node.at(), names, value, IrNode.constant((long) node.delta()));
    }

    IrNode destructure(List<Expr.Name> names, IrNode value, int at) {
        Variable container = Variable.temporary();
        return IrNode.seq(container.set(value), bindParts(names, container, at), container.get());
    }

    IrNode use(Expr.Use node) {
        IrNode value = lowering.value(node.value());
        if (node.names().isEmpty()) {
            return lowering.scope.useAll(value, node.at());
        }
        Variable object = Variable.temporary();
        IrNode isObject = IrNode.apply(Op.IS_OBJECT, IrNode.NOWHERE, object.get());
        return IrNode.seq(object.set(value), IrNode.when(isObject, bindParts(node.names(), object, node.at())));
    }

    private IrNode bindParts(List<Expr.Name> names, Variable container, int at) {
        List<IrNode> steps = new ArrayList<>();
        for (Expr.Name name : names) {
            IrNode position = IrNode.constant((long) steps.size());
            steps.add(bind(
                    name,
                    IrNode.apply(Op.PART_OF, at, container.get(), position, IrNode.constant(name.text())),
                    false));
        }
        return IrNode.seq(steps);
    }

    /** What an assignment writes. The receiver and key of a property are evaluated once, even if it is read too. */
    private final class Target {
        private final Expr syntax;
        private final List<Expr> parts;
        private final List<Variable> held = new ArrayList<>();
        private final List<IrNode> steps = new ArrayList<>();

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

        private IrNode part(int index) {
            return held.isEmpty()
                    ? lowering.value(parts.get(index))
                    : held.get(index).get();
        }

        IrNode read() {
            if (syntax instanceof Expr.Member member) {
                return lowering.accesses.readMember(member, part(0));
            }
            return syntax instanceof Expr.Index index
                    ? lowering.accesses.readIndex(index, part(0), part(1))
                    : lowering.value(syntax);
        }

        IrNode write(IrNode value, boolean valueWanted) {
            if (syntax instanceof Expr.Name name) {
                return bind(name, value, valueWanted);
            }
            Variable result = Variable.temporary();
            IrNode written = valueWanted ? IrNode.seq(result.set(value), result.get()) : value;
            steps.add(
                    syntax instanceof Expr.Member member
                            ? lowering.accesses.writeMember(member, part(0), written)
                            : lowering.accesses.writeIndex((Expr.Index) syntax, part(0), part(1), written));
            if (valueWanted) {
                steps.add(result.get());
            }
            return IrNode.seq(steps);
        }
    }
}
