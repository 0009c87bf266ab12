package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.Node;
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

    Node closure(Expr.Function node) {
        List<Boolean> defaults = new ArrayList<>();
        for (Expr.Function.Param param : node.params()) {
            defaults.add(param.defaultValue() != null);
        }
        Function function = new Function(node.name() == null ? "fn" : node.name(), node.at(), defaults);
        lowering.all.add(function);
        CodeScope outer = lowering.scope;
        CodeScope scope = outer.forFunction(function, lowering.resolution.scopeOf(node));
        boolean declaresReceiver = scope.usedReceiver() != null;
        List<Node> steps = Code.isDirect(function.arity()) ? takePairs(node, scope) : takeArray(node, scope);
        Node body = body(node.body(), scope);
        Variable receiver = scope.usedReceiver();
        if (receiver != null && !declaresReceiver) {
            Variable given = Variable.temporary();
            function.prologue.add(given.set(new Node.Input(Code.RECEIVER_SLOT, Type.REF)));
            Node enclosing =
                    Node.apply(Op.OUTER_RECEIVER, Node.NOWHERE, outer.receiver().get());
            steps.add(receiver.set(
                    new Node.If(Node.apply(Op.HAS_RECEIVER, Node.NOWHERE, given.get()), given.get(), enclosing)));
        }
        steps.add(body);
        function.entry.body = Node.seq(steps);
        return new Node.Closure(function);
    }

    private List<Node> takePairs(Expr.Function node, CodeScope scope) {
        List<Node> steps = new ArrayList<>();
        for (int i = 0; i < node.params().size(); i++) {
            Variable param = scope.variableOf(
                    lowering.resolution.symbolOf(node.params().get(i).name()));
            Expr fallback = node.params().get(i).defaultValue();
            scope.function.prologue.add(
                    param.set(new Node.Input(Code.argumentSlot(i), fallback == null ? Type.ANY : Type.UNSET)));
            if (fallback != null) {
                steps.add(new Node.If(new Node.IsBound(param), Node.empty(), param.set(lowering.value(fallback))));
            }
        }
        return steps;
    }

    private List<Node> takeArray(Expr.Function node, CodeScope scope) {
        Variable args = Variable.temporary();
        scope.function.prologue.add(args.set(new Node.Input(Code.ARGUMENTS_SLOT, Type.REF)));
        List<Node> steps = new ArrayList<>();
        for (Expr.Function.Param param : node.params()) {
            long index = steps.size();
            steps.add(scope.variableOf(lowering.resolution.symbolOf(param.name()))
                    .set(new Node.If(
                            Node.apply(Op.HAS_ARGUMENT, Node.NOWHERE, args.get(), Node.constant(index)),
                            Node.apply(Op.ARGUMENT, Node.NOWHERE, args.get(), Node.constant(index)),
                            lowering.valueOrEmpty(param.defaultValue()))));
        }
        return steps;
    }

    /** The code of a function or deferred block with its value, which is also that of any {@code return} in it. */
    private Node body(Expr code, CodeScope scope) {
        return withDeferred(scope.exit.after(within(scope, code, lowering.forValue)), scope, code.at());
    }

    /** Lowers code in another scope than the present one. */
    Node within(CodeScope scope, Expr code, Dispatch dispatch) {
        CodeScope outer = lowering.scope;
        lowering.scope = scope;
        Node lowered = code.accept(dispatch);
        lowering.scope = outer;
        return lowered;
    }

    /** Has the scope's deferred blocks, if it has any, run however {@code body} ends. */
    Node withDeferred(Node body, CodeScope scope, int at) {
        Variable blocks = scope.deferred;
        if (blocks == null) {
            return body;
        }
        Variable result = Variable.temporary();
        Variable failure = Variable.temporary();
        Node passOn = new Node.Throw(Node.apply(Op.FINISH_DEFERRED_AFTER, at, blocks.get(), failure.get()));
        return Node.seq(
                blocks.set(Node.apply(Op.OPEN_DEFERRED, Node.NOWHERE)),
                result.set(new Node.Try(body, Throwable.class, failure, passOn)),
                Node.apply(Op.FINISH_DEFERRED, at, blocks.get()),
                result.get());
    }

    Node defer(Expr.Defer node) {
        CodeScope scope = lowering.scope;
        if (scope.deferred == null) {
            scope.deferred = Variable.temporary();
        }
        Node blocks = scope.deferred.get();
        Function block = new Function("defer", node.at(), List.of());
        lowering.all.add(block);
        block.entry.body = body(node.body(), scope.forBlock(block));
        return Node.apply(Op.DEFER, node.at(), blocks, new Node.Closure(block));
    }
}
