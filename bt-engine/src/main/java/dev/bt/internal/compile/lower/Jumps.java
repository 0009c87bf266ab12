package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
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

    Node attempt(Expr.Try node, Expr.Visitor<Node> blocks) {
        Variable mark = Variable.temporary();
        Variable exception = Variable.temporary();
        List<Variable> tries = lowering.scope.tries;
        tries.add(mark);
        Node body = leaving(mark, node.body().accept(blocks));
        tries.remove(tries.size() - 1);
        Node caught = Node.apply(Op.CAUGHT, Node.NOWHERE, exception.get(), mark.get());
        catchVariables.add(node.variable().text());
        Node handler = Node.seq(
                lowering.assignments.bind(node.variable(), caught, false),
                node.handler().accept(blocks));
        catchVariables.remove(catchVariables.size() - 1);
        return Node.seq(
                mark.set(Node.apply(Op.ENTER_TRY, Node.NOWHERE)), new Node.Try(body, Thrown.class, exception, handler));
    }

    Node returning(Expr.Return node) {
        Expr operand = node.value();
        Node value = operand != null && lowering.scope.isTopLevel()
                ? operand.accept(lowering.ending)
                : lowering.templates.returned(operand);
        return jump(lowering.scope.exit, 0, value);
    }

    Node throwing(Expr.Throw node) {
        CodeMap.Frame place = new CodeMap.Frame(
                lowering.program.source(), new CodeMap.Place(node.at(), List.of()), lowering.scope.function.name);
        boolean isCatchVariable = node.value() instanceof Expr.Name name && catchVariables.contains(name.text());
        return new Node.Throw(Node.apply(
                Op.THROWN,
                node.at(),
                lowering.valueOrEmpty(node.value()),
                Node.constant(place),
                Node.constant(isCatchVariable)));
    }

    Node breaking(Expr.Break node) {
        Loops.Exits loop = lowering.loops.targetOf(node);
        return jump(loop.loopEnd(), loop.triesAround(), Node.empty());
    }

    Node continuing(Expr.Continue node) {
        Loops.Exits loop = lowering.loops.targetOf(node);
        return jump(loop.roundEnd(), loop.triesAround(), Node.empty());
    }

    private Node jump(Node.Exit exit, int triesAroundExit, Node value) {
        List<Variable> tries = lowering.scope.tries;
        return exit.jump(tries.size() > triesAroundExit ? leaving(tries.get(triesAroundExit), value) : value);
    }

    /** Evaluates {@code value} and then leaves the {@code try} that made the mark. */
    private static Node leaving(Variable mark, Node value) {
        Variable held = Variable.temporary();
        return Node.seq(held.set(value), Node.apply(Op.LEAVE_TRY, Node.NOWHERE, mark.get()), held.get());
    }
}
