package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;

/**
 * Lowers the expressions that can give a unit its value, and has them tell the run whether that value is an
 * assignment's or a definition's. Such a value is never sent as a response.
 */
final class EndingDispatch extends Dispatch {
    private final Lowering lowering;
    private final Variable isDefinition = Variable.temporary();

    EndingDispatch(Lowering lowering) {
        super(lowering, true);
        this.lowering = lowering;
    }

    /** The run is told last, since a deferred block may run other units. */
    IrNode unit(Expr.Block code) {
        CodeScope scope = lowering.scope;
        IrNode body = lowering.functions.withDeferred(scope.exit.after(code.accept(this)), scope, code.at());
        return IrNode.seq(
                isDefinition.set(IrNode.constant(false)),
                followedBy(body, IrNode.apply(Op.NOTE_ENDING, IrNode.NOWHERE, isDefinition.get())));
    }

    @Override
    public IrNode visitAssign(Expr.Assign node) {
        return defining(super.visitAssign(node));
    }

    @Override
    public IrNode visitIncrement(Expr.Increment node) {
        return defining(super.visitIncrement(node));
    }

    @Override
    public IrNode visitDestructure(Expr.Destructure node) {
        return defining(super.visitDestructure(node));
    }

    @Override
    public IrNode visitLet(Expr.Let node) {
        return defining(super.visitLet(node));
    }

    @Override
    public IrNode visitFunctionDeclaration(Expr.FunctionDeclaration node) {
        return defining(super.visitFunctionDeclaration(node));
    }

    @Override
    public IrNode visitClassDeclaration(Expr.ClassDeclaration node) {
        return defining(super.visitClassDeclaration(node));
    }

    @Override
    public IrNode visitLogical(Expr.Logical node) {
        return Operators.either(
                node,
                node.left().accept(this),
                IrNode.seq(
                        isDefinition.set(IrNode.constant(false)), node.right().accept(this)));
    }

    @Override
    public IrNode visitCall(Expr.Call node) {
        IrNode call = super.visitCall(node);
        if (!CallLowering.LOADERS.contains(Lowering.nameOf(node.callee()))) {
            return call;
        }
        // A variable may hide the built-in, and then no unit runs.
        return IrNode.seq(
                IrNode.apply(Op.NOTE_ENDING, IrNode.NOWHERE, IrNode.constant(false)),
                followedBy(call, isDefinition.set(IrNode.apply(Op.ENDED_IN_DEFINITION, IrNode.NOWHERE))));
    }

    private IrNode defining(IrNode value) {
        return followedBy(value, isDefinition.set(IrNode.constant(true)));
    }

    private static IrNode followedBy(IrNode value, IrNode step) {
        Variable held = Variable.temporary();
        return IrNode.seq(held.set(value), step, held.get());
    }
}
