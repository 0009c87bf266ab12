package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;

/** Lowers the simple kinds of syntax, and hands each other kind to its specialist. */
sealed class Dispatch implements Expr.Visitor<Node> permits BranchDispatch, EndingDispatch, OutputDispatch {
    private final Lowering lowering;
    private final boolean valueWanted;

    Dispatch(Lowering lowering, boolean valueWanted) {
        this.lowering = lowering;
        this.valueWanted = valueWanted;
    }

    @Override
    public Node visitMissing(Expr.Missing node) {
        throw new IllegalStateException("code with syntax errors is never lowered");
    }

    @Override
    public Node visitIntLiteral(Expr.IntLiteral node) {
        return Node.constant(node.value());
    }

    @Override
    public Node visitFloatLiteral(Expr.FloatLiteral node) {
        return Node.constant(node.value());
    }

    @Override
    public Node visitStringLiteral(Expr.StringLiteral node) {
        return lowering.templates.literal(node);
    }

    @Override
    public Node visitConstant(Expr.Constant node) {
        return Node.constant(
                switch (node.kind()) {
                    case TRUE -> true;
                    case FALSE -> false;
                    case NULL -> Nil.NULL;
                    case EMPTY -> Nil.EMPTY;
                });
    }

    @Override
    public Node visitRegexLiteral(Expr.RegexLiteral node) {
        return lowering.literals.regex(node);
    }

    @Override
    public Node visitName(Expr.Name node) {
        return lowering.scope.read(lowering.resolution.symbolOf(node), Op.READ_GLOBAL);
    }

    @Override
    public Node visitArrayLiteral(Expr.ArrayLiteral node) {
        return lowering.literals.array(node.elements(), node.at());
    }

    @Override
    public Node visitObjectLiteral(Expr.ObjectLiteral node) {
        return lowering.literals.object(node);
    }

    @Override
    public Node visitFunction(Expr.Function node) {
        return lowering.functions.closure(node);
    }

    @Override
    public Node visitBlock(Expr.Block node) {
        List<Node> steps = new ArrayList<>();
        for (Expr statement : node.statements()) {
            steps.add(
                    steps.size() == node.statements().size() - 1 ? statement.accept(this) : lowering.effect(statement));
        }
        return Node.seq(steps);
    }

    @Override
    public Node visitUnary(Expr.Unary node) {
        return lowering.operators.unary(node);
    }

    @Override
    public Node visitBinary(Expr.Binary node) {
        return lowering.operators.binary(node);
    }

    @Override
    public Node visitLogical(Expr.Logical node) {
        return lowering.operators.logical(node, valueWanted, this);
    }

    @Override
    public Node visitIf(Expr.If node) {
        Expr otherwise = node.otherwise();
        return new Node.If(
                lowering.operators.condition(node.condition()),
                node.then().accept(this),
                otherwise == null ? Node.empty() : otherwise.accept(this));
    }

    @Override
    public Node visitMatch(Expr.Match node) {
        Variable subject = Variable.temporary();
        Node start = subject.set(lowering.value(node.subject()));
        Node rest = Node.empty();
        for (int i = node.arms().size() - 1; i >= 0; i--) {
            Expr pattern = node.arms().get(i).pattern();
            Node body = node.arms().get(i).body().accept(this);
            rest = pattern == null
                    ? body
                    : new Node.If(
                            Node.apply(Op.EQUAL, Node.NOWHERE, subject.get(), lowering.value(pattern)), body, rest);
        }
        return Node.seq(start, rest);
    }

    @Override
    public Node visitAssign(Expr.Assign node) {
        return lowering.assignments.assign(node, valueWanted);
    }

    @Override
    public Node visitIncrement(Expr.Increment node) {
        return lowering.assignments.increment(node, valueWanted);
    }

    @Override
    public Node visitDestructure(Expr.Destructure node) {
        return lowering.assignments.destructure(node.names(), lowering.value(node.value()), node.at());
    }

    @Override
    public Node visitMember(Expr.Member node) {
        return lowering.accesses.readMember(node, lowering.receiver(node.receiver()));
    }

    @Override
    public Node visitIndex(Expr.Index node) {
        return lowering.accesses.readIndex(node, lowering.value(node.receiver()), lowering.value(node.key()));
    }

    @Override
    public Node visitCall(Expr.Call node) {
        return lowering.calls.call(node);
    }

    @Override
    public Node visitLet(Expr.Let node) {
        return lowering.assignments.bind(node.name(), lowering.valueOrEmpty(node.value()), valueWanted);
    }

    @Override
    public Node visitBareDeclaration(Expr.BareDeclaration node) {
        return lowering.assignments.declare(node);
    }

    @Override
    public Node visitFunctionDeclaration(Expr.FunctionDeclaration node) {
        if (node.pub()) {
            lowering.handlers.add(node.name().text());
        }
        return lowering.assignments.bind(node.name(), lowering.functions.closure(node.function()), valueWanted);
    }

    @Override
    public Node visitClassDeclaration(Expr.ClassDeclaration node) {
        return lowering.assignments.bind(node.name(), lowering.literals.type(node), valueWanted);
    }

    @Override
    public Node visitUse(Expr.Use node) {
        return lowering.assignments.use(node);
    }

    @Override
    public Node visitPrint(Expr.Print node) {
        return lowering.templates.print(node, valueWanted);
    }

    @Override
    public Node visitReturn(Expr.Return node) {
        return lowering.jumps.returning(node);
    }

    @Override
    public Node visitThrow(Expr.Throw node) {
        return lowering.jumps.throwing(node);
    }

    @Override
    public Node visitBreak(Expr.Break node) {
        return lowering.jumps.breaking(node);
    }

    @Override
    public Node visitContinue(Expr.Continue node) {
        return lowering.jumps.continuing(node);
    }

    @Override
    public Node visitTry(Expr.Try node) {
        return lowering.jumps.attempt(node, this);
    }

    @Override
    public Node visitDefer(Expr.Defer node) {
        return lowering.functions.defer(node);
    }

    @Override
    public Node visitWhile(Expr.While node) {
        return lowering.loops.whileLoop(node);
    }

    @Override
    public Node visitFor(Expr.For node) {
        return lowering.loops.forLoop(node);
    }

    @Override
    public Node visitTemplate(Expr.Template node) {
        return lowering.templates.value(node);
    }
}
