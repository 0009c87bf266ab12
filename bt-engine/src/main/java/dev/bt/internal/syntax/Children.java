package dev.bt.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a node's sub-expressions. A name that is assigned is one of them; a name that is declared is not. */
final class Children implements Expr.Visitor<List<Expr>> {
    static final Children INSTANCE = new Children();

    private Children() {}

    @Override
    public List<Expr> visitMissing(Expr.Missing node) {
        return List.of();
    }

    @Override
    public List<Expr> visitIntLiteral(Expr.IntLiteral node) {
        return List.of();
    }

    @Override
    public List<Expr> visitFloatLiteral(Expr.FloatLiteral node) {
        return List.of();
    }

    @Override
    public List<Expr> visitStringLiteral(Expr.StringLiteral node) {
        return List.of();
    }

    @Override
    public List<Expr> visitConstant(Expr.Constant node) {
        return List.of();
    }

    @Override
    public List<Expr> visitRegexLiteral(Expr.RegexLiteral node) {
        return List.of();
    }

    @Override
    public List<Expr> visitName(Expr.Name node) {
        return List.of();
    }

    @Override
    public List<Expr> visitSqlLiteral(Expr.SqlLiteral node) {
        return node.values();
    }

    @Override
    public List<Expr> visitArrayLiteral(Expr.ArrayLiteral node) {
        return node.elements();
    }

    @Override
    public List<Expr> visitObjectLiteral(Expr.ObjectLiteral node) {
        List<Expr> all = new ArrayList<>();
        for (Expr.ObjectLiteral.Entry entry : node.entries()) {
            all.add(entry.value());
        }
        return all;
    }

    @Override
    public List<Expr> visitFunction(Expr.Function node) {
        List<Expr> all = new ArrayList<>();
        for (Expr.Function.Param param : node.params()) {
            addPresent(all, param.defaultValue());
        }
        all.add(node.body());
        return all;
    }

    @Override
    public List<Expr> visitBlock(Expr.Block node) {
        return node.statements();
    }

    @Override
    public List<Expr> visitUnary(Expr.Unary node) {
        return List.of(node.operand());
    }

    @Override
    public List<Expr> visitBinary(Expr.Binary node) {
        return List.of(node.left(), node.right());
    }

    @Override
    public List<Expr> visitLogical(Expr.Logical node) {
        return List.of(node.left(), node.right());
    }

    @Override
    public List<Expr> visitIf(Expr.If node) {
        return present(node.condition(), node.then(), node.otherwise());
    }

    @Override
    public List<Expr> visitMatch(Expr.Match node) {
        List<Expr> all = present(node.subject());
        for (Expr.Match.Arm arm : node.arms()) {
            addPresent(all, arm.pattern());
            all.add(arm.body());
        }
        return all;
    }

    @Override
    public List<Expr> visitAssign(Expr.Assign node) {
        return List.of(node.target(), node.value());
    }

    @Override
    public List<Expr> visitIncrement(Expr.Increment node) {
        return List.of(node.target());
    }

    @Override
    public List<Expr> visitDestructure(Expr.Destructure node) {
        List<Expr> all = present(node.value());
        all.addAll(node.names());
        return all;
    }

    @Override
    public List<Expr> visitMember(Expr.Member node) {
        return List.of(node.receiver());
    }

    @Override
    public List<Expr> visitIndex(Expr.Index node) {
        return List.of(node.receiver(), node.key());
    }

    @Override
    public List<Expr> visitCall(Expr.Call node) {
        List<Expr> all = present(node.callee());
        all.addAll(node.args());
        return all;
    }

    @Override
    public List<Expr> visitLet(Expr.Let node) {
        return present(node.value());
    }

    @Override
    public List<Expr> visitBareDeclaration(Expr.BareDeclaration node) {
        return List.of();
    }

    @Override
    public List<Expr> visitFunctionDeclaration(Expr.FunctionDeclaration node) {
        return List.of(node.function());
    }

    @Override
    public List<Expr> visitClassDeclaration(Expr.ClassDeclaration node) {
        List<Expr> all = new ArrayList<>();
        for (Expr.ClassDeclaration.ClassMember member : node.members()) {
            addPresent(all, member.value());
        }
        return all;
    }

    @Override
    public List<Expr> visitUse(Expr.Use node) {
        List<Expr> all = present(node.value());
        all.addAll(node.names());
        return all;
    }

    @Override
    public List<Expr> visitPrint(Expr.Print node) {
        return List.of(node.value());
    }

    @Override
    public List<Expr> visitReturn(Expr.Return node) {
        return present(node.value());
    }

    @Override
    public List<Expr> visitThrow(Expr.Throw node) {
        return present(node.value());
    }

    @Override
    public List<Expr> visitBreak(Expr.Break node) {
        return List.of();
    }

    @Override
    public List<Expr> visitContinue(Expr.Continue node) {
        return List.of();
    }

    @Override
    public List<Expr> visitTry(Expr.Try node) {
        return List.of(node.body(), node.handler());
    }

    @Override
    public List<Expr> visitDefer(Expr.Defer node) {
        return List.of(node.body());
    }

    @Override
    public List<Expr> visitWhile(Expr.While node) {
        return present(node.condition(), node.body());
    }

    @Override
    public List<Expr> visitFor(Expr.For node) {
        if (node.source() instanceof LoopSource.Range range) {
            return present(range.from(), range.to(), range.step(), node.body());
        }
        if (node.source() instanceof LoopSource.Count count) {
            return present(count.times(), count.step(), node.body());
        }
        return List.of(((LoopSource.Each) node.source()).collection(), node.body());
    }

    @Override
    public List<Expr> visitTemplate(Expr.Template node) {
        List<Expr> all = new ArrayList<>();
        TemplatePart.addCode(node.parts(), all);
        return all;
    }

    private static List<Expr> present(@Nullable Expr... nodes) {
        List<Expr> all = new ArrayList<>();
        for (Expr node : nodes) {
            addPresent(all, node);
        }
        return all;
    }

    private static void addPresent(List<Expr> all, @Nullable Expr node) {
        if (node != null) {
            all.add(node);
        }
    }
}
