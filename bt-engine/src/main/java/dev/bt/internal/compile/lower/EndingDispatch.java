package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import java.util.Set;

/**
 * Lowers the expressions that can give a unit its value, and has them tell the run whether that value is an
 * assignment's or a definition's. Such a value is never sent as a response.
 */
final class EndingDispatch extends Dispatch {
    /** The built-ins whose value is that of another unit. */
    private static final Set<String> LOADERS = Set.of("include", "include_once", "eval");

    private final Lowering lowering;
    private final Variable isDefinition = Variable.temporary();

    EndingDispatch(Lowering lowering) {
        super(lowering, true);
        this.lowering = lowering;
    }

    /** The run is told last, since a deferred block may run other units. */
    Node unit(Expr.Block code) {
        CodeScope scope = lowering.scope;
        Node body = lowering.functions.withDeferred(scope.exit.after(code.accept(this)), scope, code.at());
        return Node.seq(
                isDefinition.set(Node.constant(false)),
                followedBy(body, Node.apply(Op.NOTE_ENDING, Node.NOWHERE, isDefinition.get())));
    }

    @Override
    public Node visitAssign(Expr.Assign node) {
        return defining(super.visitAssign(node));
    }

    @Override
    public Node visitIncrement(Expr.Increment node) {
        return defining(super.visitIncrement(node));
    }

    @Override
    public Node visitDestructure(Expr.Destructure node) {
        return defining(super.visitDestructure(node));
    }

    @Override
    public Node visitLet(Expr.Let node) {
        return defining(super.visitLet(node));
    }

    @Override
    public Node visitFunctionDeclaration(Expr.FunctionDeclaration node) {
        return defining(super.visitFunctionDeclaration(node));
    }

    @Override
    public Node visitClassDeclaration(Expr.ClassDeclaration node) {
        return defining(super.visitClassDeclaration(node));
    }

    @Override
    public Node visitLogical(Expr.Logical node) {
        return Operators.either(
                node,
                node.left().accept(this),
                Node.seq(isDefinition.set(Node.constant(false)), node.right().accept(this)));
    }

    @Override
    public Node visitCall(Expr.Call node) {
        Node call = super.visitCall(node);
        if (!LOADERS.contains(Lowering.nameOf(node.callee()))) {
            return call;
        }
        // A variable may hide the built-in, and then no unit runs.
        return Node.seq(
                Node.apply(Op.NOTE_ENDING, Node.NOWHERE, Node.constant(false)),
                followedBy(call, isDefinition.set(Node.apply(Op.ENDED_IN_DEFINITION, Node.NOWHERE))));
    }

    private Node defining(Node value) {
        return followedBy(value, isDefinition.set(Node.constant(true)));
    }

    private static Node followedBy(Node value, Node step) {
        Variable held = Variable.temporary();
        return Node.seq(held.set(value), step, held.get());
    }
}
