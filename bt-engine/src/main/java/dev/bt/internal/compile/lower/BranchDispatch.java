package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers a tag that is one {@code if} or {@code try}. A branch inserts its value unless it prints, assigns or loops. */
final class BranchDispatch extends Dispatch {
    private final Lowering lowering;

    /** The size of the output when the tag began. A function that it calls may print, which shows only as it runs. */
    private final Variable sizeBefore = Variable.temporary();

    BranchDispatch(Lowering lowering) {
        super(lowering, false);
        this.lowering = lowering;
    }

    IrNode tag(Expr code) {
        return IrNode.seq(sizeBefore.set(IrNode.apply(Op.OUTPUT_SIZE, IrNode.NOWHERE)), code.accept(this));
    }

    static boolean suits(Expr code) {
        return code instanceof Expr.Block block
                && block.statements().size() == 1
                && hasBranches(block.statements().get(0));
    }

    /** Whether the tag is one {@code if} or {@code try} in which no branch prints, assigns or loops. */
    static boolean onlyChoosesValue(Expr code) {
        return suits(code) && !acts(code);
    }

    private static boolean hasBranches(Expr statement) {
        return statement instanceof Expr.If || statement instanceof Expr.Try;
    }

    @Override
    public IrNode visitBlock(Expr.Block node) {
        List<Expr> statements = node.statements();
        if (statements.isEmpty()) {
            return IrNode.empty();
        }
        Expr last = statements.get(statements.size() - 1);
        List<Expr> earlier = statements.subList(0, statements.size() - 1);
        if (anyActs(earlier) || (!hasBranches(last) && acts(last))) {
            return lowering.effect(node);
        }
        List<IrNode> steps = new ArrayList<>();
        for (Expr statement : earlier) {
            steps.add(lowering.effect(statement));
        }
        if (hasBranches(last)) {
            steps.add(last.accept(this));
            return IrNode.seq(steps);
        }
        Variable value = Variable.temporary();
        steps.add(value.set(lowering.templates.inserted(last)));
        steps.add(IrNode.when(
                IrNode.apply(Op.SAME, IrNode.NOWHERE, sizeBefore.get(), IrNode.apply(Op.OUTPUT_SIZE, IrNode.NOWHERE)),
                IrNode.apply(Op.INSERT, last.at(), value.get())));
        return IrNode.seq(steps);
    }

    private static boolean anyActs(List<Expr> nodes) {
        for (Expr node : nodes) {
            if (acts(node)) {
                return true;
            }
        }
        return false;
    }

    private static boolean acts(Expr node) {
        if (node instanceof Expr.Function || node instanceof Expr.Template) {
            return false;
        }
        return node instanceof Expr.Print
                || node instanceof Expr.While
                || node instanceof Expr.For
                || node instanceof Expr.Assign
                || node instanceof Expr.Increment
                || node instanceof Expr.Destructure
                || node instanceof Expr.Let
                || node instanceof Expr.FunctionDeclaration
                || node instanceof Expr.ClassDeclaration
                || anyActs(node.children());
    }
}
