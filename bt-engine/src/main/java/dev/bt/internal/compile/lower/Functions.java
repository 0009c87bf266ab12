package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.compile.jvm.Code;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import java.util.ArrayList;
import java.util.List;

/** Lowers functions: their parameters, {@code this}, {@code return} and {@code defer}. */
final class Functions {
    private final Lowering lowering;

    Functions(Lowering lowering) {
        this.lowering = lowering;
    }

    IrNode closure(Expr.Function node) {
        List<Boolean> defaults = new ArrayList<>();
        for (Expr.Function.Param param : node.params()) {
            defaults.add(param.defaultValue() != null);
        }
        Function function = new Function(node.name() == null ? "fn" : node.name(), node.at(), defaults);
        lowering.all.add(function);
        CodeScope outer = lowering.scope;
        CodeScope scope = outer.forFunction(function, lowering.resolution.scopeOf(node));
        boolean declaresReceiver = scope.usedReceiver() != null;
        List<IrNode> steps = Code.isDirect(function.arity()) ? takePairs(node, scope) : takeArray(node, scope);
        IrNode body = body(node.body(), scope);
        Variable receiver = scope.usedReceiver();
        if (receiver != null && !declaresReceiver) {
            Variable given = Variable.temporary();
            function.prologue.add(given.set(new IrNode.Input(Code.RECEIVER_SLOT, Type.REF)));
            IrNode enclosing = IrNode.apply(
                    Op.OUTER_RECEIVER, IrNode.NOWHERE, outer.receiver().get());
            steps.add(receiver.set(
                    new IrNode.If(IrNode.apply(Op.HAS_RECEIVER, IrNode.NOWHERE, given.get()), given.get(), enclosing)));
        }
        steps.add(body);
        function.entry.body = IrNode.seq(steps);
        return new IrNode.Closure(function);
    }

    private List<IrNode> takePairs(Expr.Function node, CodeScope scope) {
        List<IrNode> steps = new ArrayList<>();
        for (int i = 0; i < node.params().size(); i++) {
            Variable param = scope.variableOf(
                    lowering.resolution.symbolOf(node.params().get(i).name()));
            Expr fallback = node.params().get(i).defaultValue();
            scope.function.prologue.add(
                    param.set(new IrNode.Input(Code.argumentSlot(i), fallback == null ? Type.ANY : Type.UNSET)));
            if (fallback != null) {
                steps.add(
                        new IrNode.If(new IrNode.IsBound(param), IrNode.empty(), param.set(lowering.value(fallback))));
            }
        }
        return steps;
    }

    private List<IrNode> takeArray(Expr.Function node, CodeScope scope) {
        Variable args = Variable.temporary();
        scope.function.prologue.add(args.set(new IrNode.Input(Code.ARGUMENTS_SLOT, Type.REF)));
        List<IrNode> steps = new ArrayList<>();
        for (Expr.Function.Param param : node.params()) {
            long index = steps.size();
            steps.add(scope.variableOf(lowering.resolution.symbolOf(param.name()))
                    .set(new IrNode.If(
                            IrNode.apply(Op.HAS_ARGUMENT, IrNode.NOWHERE, args.get(), IrNode.constant(index)),
                            IrNode.apply(Op.ARGUMENT, IrNode.NOWHERE, args.get(), IrNode.constant(index)),
                            lowering.valueOrEmpty(param.defaultValue()))));
        }
        return steps;
    }

    /** The code of a function or deferred block with its value, which is also that of any {@code return} in it. */
    private IrNode body(Expr code, CodeScope scope) {
        CodeScope outer = lowering.scope;
        lowering.scope = scope;
        IrNode lowered = lowering.value(code);
        lowering.scope = outer;
        return withDeferred(scope.exit.after(lowered), scope, code.at());
    }

    /** Has the scope's deferred blocks, if it has any, run however {@code body} ends. */
    IrNode withDeferred(IrNode body, CodeScope scope, int at) {
        Variable blocks = scope.deferred;
        if (blocks == null) {
            return body;
        }
        Variable result = Variable.temporary();
        Variable failure = Variable.temporary();
        IrNode passOn = new IrNode.Throw(IrNode.apply(Op.FINISH_DEFERRED_AFTER, at, blocks.get(), failure.get()));
        return IrNode.seq(
                blocks.set(IrNode.apply(Op.OPEN_DEFERRED, IrNode.NOWHERE)),
                result.set(new IrNode.Try(body, Throwable.class, failure, passOn)),
                IrNode.apply(Op.FINISH_DEFERRED, at, blocks.get()),
                result.get());
    }

    IrNode defer(Expr.Defer node) {
        CodeScope scope = lowering.scope;
        if (scope.deferred == null) {
            scope.deferred = Variable.temporary();
        }
        IrNode blocks = scope.deferred.get();
        Function block = new Function("defer", node.at(), List.of());
        lowering.all.add(block);
        block.entry.body = body(node.body(), scope.forBlock(block));
        return IrNode.apply(Op.DEFER, node.at(), blocks, new IrNode.Closure(block));
    }
}
