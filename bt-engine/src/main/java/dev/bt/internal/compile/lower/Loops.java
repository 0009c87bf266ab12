package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lowers the loops. */
final class Loops {
    /**
     * Where {@code break} and {@code continue} go.
     *
     * @param templateBody what lowers the body of a {@code #for}; null for a loop that holds its own
     */
    record Exits(
            Expr loop,
            int triesAround,
            IrNode.Exit loopEnd,
            IrNode.Exit roundEnd,
            @Nullable Supplier<IrNode> templateBody) {
        Exits(Expr loop, CodeScope scope, @Nullable Supplier<IrNode> templateBody) {
            this(loop, scope.tries.size(), new IrNode.Exit(), new IrNode.Exit(), templateBody);
        }

        IrNode leaveUnless(IrNode condition) {
            return new IrNode.If(condition, IrNode.empty(), loopEnd.jump(IrNode.empty()));
        }
    }

    private final Lowering lowering;

    Loops(Lowering lowering) {
        this.lowering = lowering;
    }

    /** The exits of the loop that a {@code break} or {@code continue} means. */
    @SuppressWarnings("ReferenceEquality")
    Exits targetOf(Expr jump) {
        Expr target = lowering.resolution.loopOf(jump);
        List<Exits> loops = lowering.scope.loops;
        int index = loops.size() - 1;
        while (loops.get(index).loop != target) {
            index--;
        }
        return loops.get(index);
    }

    IrNode whileLoop(Expr.While node) {
        Exits exits = new Exits(node, lowering.scope, null);
        Expr condition = node.condition();
        lowering.scope.isInLoopHead = true;
        IrNode test = condition == null ? IrNode.empty() : exits.leaveUnless(lowering.operators.condition(condition));
        lowering.scope.isInLoopHead = false;
        return repeat(exits, node.at(), test, node.body(), IrNode.empty());
    }

    IrNode forLoop(Expr.For node) {
        return forLoop(node, new Exits(node, lowering.scope, null));
    }

    /** The loop of a {@code #for}, each expression of whose head is evaluated as in a tag. */
    IrNode templateLoop(Expr head, Supplier<IrNode> body) {
        Exits exits = new Exits(head, lowering.scope, body);
        return head instanceof Expr.For loop
                ? forLoop(loop, exits)
                : repeat(exits, head.at(), IrNode.empty(), ((Expr.While) head).body(), IrNode.empty());
    }

    private IrNode inHead(Expr expr, Exits exits) {
        return exits.templateBody == null ? lowering.value(expr) : lowering.tags.evaluate(expr);
    }

    private IrNode forLoop(Expr.For node, Exits exits) {
        if (node.source() instanceof LoopSource.Each each) {
            return overValue(node, each, exits);
        }
        return node.source() instanceof LoopSource.Count count
                ? counted(node, count, exits)
                : overRange(node, (LoopSource.Range) node.source(), exits);
    }

    private IrNode overValue(Expr.For node, LoopSource.Each source, Exits exits) {
        Variable walked = Variable.temporary();
        Variable round = Variable.temporary();
        int at = source.collection().at();
        Supplier<IrNode> lower = () -> collection(source.collection(), false);
        IrNode collection =
                exits.templateBody == null ? lower.get() : lowering.tags.evaluate(source.collection(), lower);
        IrNode open = walked.set(IrNode.apply(Op.OPEN_LOOP, at, collection));
        IrNode start = IrNode.seq(
                exits.leaveUnless(IrNode.apply(Op.HAS_ROUND, at, walked.get(), round.get())),
                bind(
                        node,
                        IrNode.apply(Op.ROUND_KEY, at, walked.get(), round.get()),
                        IrNode.Shortcut.toAny(
                                IrNode.apply(Op.ROUND_ELEMENT, IrNode.NOWHERE, walked.get(), round.get()),
                                IrNode.apply(Op.ROUND_BITS, IrNode.NOWHERE, walked.get(), round.get()),
                                IrNode.apply(Op.ROUND_VALUE, at, walked.get(), round.get()))));
        return IrNode.seq(
                open, round.set(IrNode.constant(0L)), repeat(exits, node.at(), start, node.body(), countUp(round)));
    }

    /** The value of what a loop walks, except that a form's field, also as one of several choices, gives its values. */
    private IrNode collection(Expr expr, boolean isTested) {
        if (expr instanceof Expr.Block group && group.statements().size() == 1) {
            Expr only = group.statements().get(0);
            return isFieldOrChoice(only) ? collection(only, isTested) : lowering.value(expr);
        }
        if (expr instanceof Expr.If choice && choice.otherwise() != null) {
            return new IrNode.If(
                    lowering.operators.condition(choice.condition()),
                    collection(choice.then(), isTested),
                    collection(choice.otherwise(), isTested));
        }
        if (expr instanceof Expr.Logical choice && choice.op() != Expr.Logical.Op.AND) {
            boolean isOr = choice.op() == Expr.Logical.Op.OR;
            Variable left = Variable.temporary();
            IrNode start = left.set(collection(choice.left(), isOr || isTested));
            IrNode right = collection(choice.right(), isTested);
            return IrNode.seq(
                    start,
                    isOr
                            ? new IrNode.If(left.get(), left.get(), right)
                            : new IrNode.If(IrNode.apply(Op.IS_NIL, IrNode.NOWHERE, left.get()), right, left.get()));
        }
        return expr instanceof Expr.Member || expr instanceof Expr.Index ? field(expr, isTested) : lowering.value(expr);
    }

    private static boolean isFieldOrChoice(Expr expr) {
        return expr instanceof Expr.Member
                || expr instanceof Expr.Index
                || expr instanceof Expr.Logical
                || expr instanceof Expr.If;
    }

    private IrNode field(Expr access, boolean isTested) {
        Variable receiver = Variable.temporary();
        Variable key = Variable.temporary();
        Variable value = Variable.temporary();
        IrNode read;
        if (access instanceof Expr.Member member) {
            read = IrNode.seq(
                    receiver.set(lowering.receiver(member.receiver())),
                    key.set(IrNode.constant(member.name())),
                    value.set(lowering.accesses.readMember(member, receiver.get())));
        } else {
            Expr.Index index = (Expr.Index) access;
            read = IrNode.seq(
                    receiver.set(lowering.value(index.receiver())),
                    key.set(lowering.value(index.key())),
                    value.set(lowering.accesses.readIndex(index, receiver.get(), key.get())));
        }
        IrNode values = IrNode.apply(
                Op.FIELD_VALUES, access.at(), receiver.get(), key.get(), value.get(), IrNode.constant(isTested));
        return IrNode.seq(
                read, new IrNode.If(IrNode.apply(Op.IS_FORM, IrNode.NOWHERE, receiver.get()), values, value.get()));
    }

    private IrNode counted(Expr.For node, LoopSource.Count source, Exits exits) {
        Variable times = Variable.temporary();
        Variable step = Variable.temporary();
        Variable round = Variable.temporary();
        IrNode setUp = IrNode.seq(
                times.set(IrNode.apply(Op.LOOP_COUNT, source.times().at(), inHead(source.times(), exits))),
                step.set(step(source.step(), exits)),
                round.set(IrNode.constant(0L)));
        IrNode start = IrNode.seq(
                exits.leaveUnless(IrNode.apply(Op.LESS, IrNode.NOWHERE, round.get(), times.get())),
                bind(node, product(round, step), product(round, step)));
        return IrNode.seq(setUp, repeat(exits, node.at(), start, node.body(), countUp(round)));
    }

    private static IrNode product(Variable round, Variable step) {
        return IrNode.apply(Op.MULTIPLY_INTS, IrNode.NOWHERE, round.get(), step.get());
    }

    private IrNode overRange(Expr.For node, LoopSource.Range source, Exits exits) {
        Variable value = Variable.temporary();
        Variable last = Variable.temporary();
        Variable step = Variable.temporary();
        Variable round = Variable.temporary();
        List<IrNode> steps = new ArrayList<>();
        steps.add(value.set(bound(source.from(), exits)));
        steps.add(last.set(bound(source.to(), exits)));
        steps.add(step.set(step(source.step(), exits)));
        IrNode advance;
        if (source.to() == null) {
            advance = value.set(IrNode.apply(Op.RANGE_NEXT, node.at(), value.get(), step.get()));
        } else {
            Variable stride = Variable.temporary();
            steps.add(stride.set(IrNode.apply(Op.RANGE_STRIDE, IrNode.NOWHERE, value.get(), last.get(), step.get())));
            steps.add(last.set(IrNode.apply(Op.RANGE_LAST, IrNode.NOWHERE, value.get(), last.get(), step.get())));
            IrNode isLast = IrNode.apply(Op.SAME, IrNode.NOWHERE, value.get(), last.get());
            advance = IrNode.seq(IrNode.when(isLast, exits.loopEnd.jump(IrNode.empty())), add(value, stride.get()));
        }
        steps.add(round.set(IrNode.constant(0L)));
        IrNode start = bind(node, round.get(), value.get());
        steps.add(repeat(
                exits,
                node.at(),
                start,
                node.body(),
                node.key() == null ? advance : IrNode.seq(advance, countUp(round))));
        return IrNode.seq(steps);
    }

    private IrNode bound(@Nullable Expr bound, Exits exits) {
        return bound == null ? IrNode.constant(0L) : IrNode.apply(Op.LOOP_BOUND, bound.at(), inHead(bound, exits));
    }

    private IrNode step(@Nullable Expr step, Exits exits) {
        return step == null ? IrNode.constant(1L) : IrNode.apply(Op.LOOP_STEP, step.at(), inHead(step, exits));
    }

    private static IrNode countUp(Variable counter) {
        return add(counter, IrNode.constant(1L));
    }

    private static IrNode add(Variable counter, IrNode amount) {
        return counter.set(IrNode.apply(Op.ADD_INTS, IrNode.NOWHERE, counter.get(), amount));
    }

    /** Assigns the variables of one round. */
    private IrNode bind(Expr.For node, IrNode key, IrNode value) {
        List<IrNode> steps = new ArrayList<>();
        if (node.key() != null) {
            steps.add(lowering.assignments.bind(node.key(), key, false));
        }
        if (node.value() != null) {
            steps.add(lowering.assignments.bind(node.value(), value, false));
        } else if (!node.destructured().isEmpty()) {
            steps.add(lowering.assignments.destructure(node.destructured(), value, node.at()));
        }
        return IrNode.seq(steps);
    }

    private IrNode repeat(Exits exits, int at, IrNode start, Expr.Block body, IrNode end) {
        List<Exits> loops = lowering.scope.loops;
        loops.add(exits);
        IrNode round =
                exits.roundEnd.after(exits.templateBody == null ? lowering.effect(body) : exits.templateBody.get());
        loops.remove(loops.size() - 1);
        return exits.loopEnd.after(new IrNode.Loop(at, IrNode.seq(start, round, end)));
    }
}
