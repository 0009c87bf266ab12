package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;

/** Lowers the simple kinds of syntax, and hands each other kind to its specialist. */
sealed class Dispatch implements Expr.Visitor<IrNode>
        permits BranchDispatch, EndingDispatch, MarkupDispatch, OutputDispatch {
    private final Lowering lowering;
    private final boolean valueWanted;

    Dispatch(Lowering lowering, boolean valueWanted) {
        this.lowering = lowering;
        this.valueWanted = valueWanted;
    }

    @Override
    public IrNode visitMissing(Expr.Missing node) {
        throw new IllegalStateException("code with syntax errors is never lowered");
    }

    @Override
    public IrNode visitIntLiteral(Expr.IntLiteral node) {
        return IrNode.constant(node.value());
    }

    @Override
    public IrNode visitFloatLiteral(Expr.FloatLiteral node) {
        return IrNode.constant(node.value());
    }

    @Override
    public IrNode visitStringLiteral(Expr.StringLiteral node) {
        return lowering.templates.literal(node);
    }

    @Override
    public IrNode visitConstant(Expr.Constant node) {
        return IrNode.constant(
                switch (node.kind()) {
                    case TRUE -> true;
                    case FALSE -> false;
                    case NULL -> Nil.NULL;
                    case EMPTY -> Nil.EMPTY;
                });
    }

    @Override
    public IrNode visitRegexLiteral(Expr.RegexLiteral node) {
        return lowering.literals.regex(node);
    }

    @Override
    public IrNode visitName(Expr.Name node) {
        return lowering.scope.read(lowering.resolution.symbolOf(node), Op.READ_GLOBAL);
    }

    @Override
    public IrNode visitSqlLiteral(Expr.SqlLiteral node) {
        return IrNode.apply(
                Op.NEW_SQL,
                node.at(),
                IrNode.constant(node.texts()),
                lowering.literals.array(node.values(), node.at()));
    }

    @Override
    public IrNode visitArrayLiteral(Expr.ArrayLiteral node) {
        return lowering.literals.array(node.elements(), node.at());
    }

    @Override
    public IrNode visitObjectLiteral(Expr.ObjectLiteral node) {
        return lowering.literals.object(node);
    }

    @Override
    public IrNode visitFunction(Expr.Function node) {
        return lowering.functions.closure(node);
    }

    @Override
    public IrNode visitBlock(Expr.Block node) {
        List<IrNode> steps = new ArrayList<>();
        for (Expr statement : node.statements()) {
            steps.add(
                    steps.size() == node.statements().size() - 1 ? statement.accept(this) : lowering.effect(statement));
        }
        return IrNode.seq(steps);
    }

    @Override
    public IrNode visitUnary(Expr.Unary node) {
        return lowering.operators.unary(node);
    }

    @Override
    public IrNode visitBinary(Expr.Binary node) {
        return lowering.operators.binary(node);
    }

    @Override
    public IrNode visitLogical(Expr.Logical node) {
        return lowering.operators.logical(node, valueWanted, this);
    }

    @Override
    public IrNode visitIf(Expr.If node) {
        Expr otherwise = node.otherwise();
        return new IrNode.If(
                lowering.operators.condition(node.condition()),
                node.then().accept(this),
                otherwise == null ? IrNode.empty() : otherwise.accept(this));
    }

    @Override
    public IrNode visitMatch(Expr.Match node) {
        Variable subject = Variable.temporary();
        IrNode start = subject.set(lowering.value(node.subject()));
        IrNode rest = IrNode.empty();
        for (int i = node.arms().size() - 1; i >= 0; i--) {
            Expr pattern = node.arms().get(i).pattern();
            IrNode body = node.arms().get(i).body().accept(this);
            rest = pattern == null
                    ? body
                    : new IrNode.If(
                            IrNode.apply(Op.EQUAL, IrNode.NOWHERE, subject.get(), lowering.value(pattern)), body, rest);
        }
        return IrNode.seq(start, rest);
    }

    @Override
    public IrNode visitAssign(Expr.Assign node) {
        return lowering.assignments.assign(node, valueWanted);
    }

    @Override
    public IrNode visitIncrement(Expr.Increment node) {
        return lowering.assignments.increment(node, valueWanted);
    }

    @Override
    public IrNode visitDestructure(Expr.Destructure node) {
        return lowering.assignments.destructure(node.names(), lowering.value(node.value()), node.at());
    }

    @Override
    public IrNode visitMember(Expr.Member node) {
        return lowering.accesses.readMember(node, lowering.receiver(node.receiver()));
    }

    @Override
    public IrNode visitIndex(Expr.Index node) {
        return lowering.accesses.readIndex(node, lowering.value(node.receiver()), lowering.value(node.key()));
    }

    @Override
    public IrNode visitCall(Expr.Call node) {
        return lowering.calls.call(node);
    }

    @Override
    public IrNode visitLet(Expr.Let node) {
        IrNode value = node.value() == null ? IrNode.empty() : lowering.templates.joinable(node.value());
        return lowering.assignments.bind(node.name(), value, valueWanted);
    }

    @Override
    public IrNode visitBareDeclaration(Expr.BareDeclaration node) {
        return lowering.assignments.declare(node);
    }

    @Override
    public IrNode visitFunctionDeclaration(Expr.FunctionDeclaration node) {
        if (node.pub()) {
            lowering.handlers.add(node.name().text());
        }
        return lowering.assignments.bind(node.name(), lowering.functions.closure(node.function()), valueWanted);
    }

    @Override
    public IrNode visitClassDeclaration(Expr.ClassDeclaration node) {
        return lowering.assignments.bind(node.name(), lowering.literals.type(node), valueWanted);
    }

    @Override
    public IrNode visitUse(Expr.Use node) {
        return lowering.assignments.use(node);
    }

    @Override
    public IrNode visitPrint(Expr.Print node) {
        return lowering.templates.print(node, valueWanted);
    }

    @Override
    public IrNode visitReturn(Expr.Return node) {
        return lowering.jumps.returning(node);
    }

    @Override
    public IrNode visitThrow(Expr.Throw node) {
        return lowering.jumps.throwing(node);
    }

    @Override
    public IrNode visitBreak(Expr.Break node) {
        return lowering.jumps.breaking(node);
    }

    @Override
    public IrNode visitContinue(Expr.Continue node) {
        return lowering.jumps.continuing(node);
    }

    @Override
    public IrNode visitTry(Expr.Try node) {
        return lowering.jumps.attempt(node, this);
    }

    @Override
    public IrNode visitDefer(Expr.Defer node) {
        return lowering.functions.defer(node);
    }

    @Override
    public IrNode visitWhile(Expr.While node) {
        return lowering.loops.whileLoop(node);
    }

    @Override
    public IrNode visitFor(Expr.For node) {
        return lowering.loops.forLoop(node);
    }

    @Override
    public IrNode visitTemplate(Expr.Template node) {
        return lowering.templates.value(node);
    }
}
