package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.trace.CodeMap;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.value.Thrown;
import java.util.ArrayList;
import java.util.List;

/** Lowers {@code try} and the jumps, which tell the run when they leave one. */
final class Jumps {
    private final Lowering lowering;

    /** The variables of the {@code catch} blocks around the code being lowered. */
    private final List<String> catchVariables = new ArrayList<>();

    Jumps(Lowering lowering) {
        this.lowering = lowering;
    }

    IrNode attempt(Expr.Try node, Expr.Visitor<IrNode> blocks) {
        Variable mark = Variable.temporary();
        Variable exception = Variable.temporary();
        List<Variable> tries = lowering.scope.tries;
        tries.add(mark);
        IrNode body = leaving(mark, node.body().accept(blocks));
        tries.remove(tries.size() - 1);
        IrNode caught = IrNode.apply(Op.CAUGHT, IrNode.NOWHERE, exception.get(), mark.get());
        catchVariables.add(node.variable().text());
        IrNode handler = IrNode.seq(
                lowering.assignments.bind(node.variable(), caught, false),
                node.handler().accept(blocks));
        catchVariables.remove(catchVariables.size() - 1);
        return IrNode.seq(
                mark.set(IrNode.apply(Op.ENTER_TRY, IrNode.NOWHERE)),
                new IrNode.Try(body, Thrown.class, exception, handler));
    }

    IrNode returning(Expr.Return node) {
        Expr operand = node.value();
        IrNode value = operand != null && lowering.scope.isTopLevel()
                ? operand.accept(lowering.ending)
                : lowering.templates.returned(operand);
        return jump(lowering.scope.exit, 0, value);
    }

    IrNode throwing(Expr.Throw node) {
        CodeMap.Frame place = new CodeMap.Frame(
                lowering.program.source(), new CodeMap.Place(node.at(), List.of()), lowering.scope.function.name);
        boolean isCatchVariable = node.value() instanceof Expr.Name name && catchVariables.contains(name.text());
        return new IrNode.Throw(IrNode.apply(
                Op.THROWN,
                node.at(),
                lowering.valueOrEmpty(node.value()),
                IrNode.constant(place),
                IrNode.constant(isCatchVariable)));
    }

    IrNode breaking(Expr.Break node) {
        Loops.Exits loop = lowering.loops.targetOf(node);
        return jump(loop.loopEnd(), loop.triesAround(), IrNode.empty());
    }

    IrNode continuing(Expr.Continue node) {
        Loops.Exits loop = lowering.loops.targetOf(node);
        return jump(loop.roundEnd(), loop.triesAround(), IrNode.empty());
    }

    private IrNode jump(IrNode.Exit exit, int triesAroundExit, IrNode value) {
        List<Variable> tries = lowering.scope.tries;
        return exit.jump(tries.size() > triesAroundExit ? leaving(tries.get(triesAroundExit), value) : value);
    }

    /** Evaluates {@code value} and then leaves the {@code try} that made the mark. */
    private static IrNode leaving(Variable mark, IrNode value) {
        Variable held = Variable.temporary();
        return IrNode.seq(held.set(value), IrNode.apply(Op.LEAVE_TRY, IrNode.NOWHERE, mark.get()), held.get());
    }
}
