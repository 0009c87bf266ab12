package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.syntax.Expr;
import dev.bt.internal.syntax.LoopSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the loops. */
final class Loops {
    /** Where {@code break} and {@code continue} go. */
    record Exits(Expr loop, int triesAround, Node.Exit loopEnd, Node.Exit roundEnd) {
        Exits(Expr loop, CodeScope scope) {
            this(loop, scope.tries.size(), new Node.Exit(), new Node.Exit());
        }

        Node leaveUnless(Node condition) {
            return new Node.If(condition, Node.empty(), loopEnd.jump(Node.empty()));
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

    Node whileLoop(Expr.While node) {
        Exits exits = new Exits(node, lowering.scope);
        Expr condition = node.condition();
        lowering.scope.isInLoopHead = true;
        Node test = condition == null ? Node.empty() : exits.leaveUnless(lowering.operators.condition(condition));
        lowering.scope.isInLoopHead = false;
        return repeat(exits, node.at(), test, node.body(), Node.empty());
    }

    Node forLoop(Expr.For node) {
        Exits exits = new Exits(node, lowering.scope);
        if (node.source() instanceof LoopSource.Each each) {
            return overValue(node, each, exits);
        }
        return node.source() instanceof LoopSource.Count count
                ? counted(node, count, exits)
                : overRange(node, (LoopSource.Range) node.source(), exits);
    }

    private Node overValue(Expr.For node, LoopSource.Each source, Exits exits) {
        Variable walked = Variable.temporary();
        Variable round = Variable.temporary();
        int at = source.collection().at();
        Node open = walked.set(Node.apply(Op.OPEN_LOOP, at, collection(source.collection(), false)));
        Node start = Node.seq(
                exits.leaveUnless(Node.apply(Op.HAS_ROUND, at, walked.get(), round.get())),
                bind(
                        node,
                        Node.apply(Op.ROUND_KEY, at, walked.get(), round.get()),
                        Node.Shortcut.toAny(
                                Node.apply(Op.ROUND_ELEMENT, Node.NOWHERE, walked.get(), round.get()),
                                Node.apply(Op.ROUND_BITS, Node.NOWHERE, walked.get(), round.get()),
                                Node.apply(Op.ROUND_VALUE, at, walked.get(), round.get()))));
        return Node.seq(
                open, round.set(Node.constant(0L)), repeat(exits, node.at(), start, node.body(), countUp(round)));
    }

    /** The value of what a loop walks, except that a form's field, also as one of several choices, gives its values. */
    private Node collection(Expr expr, boolean isTested) {
        if (expr instanceof Expr.Block group && group.statements().size() == 1) {
            Expr only = group.statements().get(0);
            return isFieldOrChoice(only) ? collection(only, isTested) : lowering.value(expr);
        }
        if (expr instanceof Expr.If choice && choice.otherwise() != null) {
            return new Node.If(
                    lowering.operators.condition(choice.condition()),
                    collection(choice.then(), isTested),
                    collection(choice.otherwise(), isTested));
        }
        if (expr instanceof Expr.Logical choice && choice.op() != Expr.Logical.Op.AND) {
            boolean isOr = choice.op() == Expr.Logical.Op.OR;
            Variable left = Variable.temporary();
            Node start = left.set(collection(choice.left(), isOr || isTested));
            Node right = collection(choice.right(), isTested);
            return Node.seq(
                    start,
                    isOr
                            ? new Node.If(left.get(), left.get(), right)
                            : new Node.If(Node.apply(Op.IS_NIL, Node.NOWHERE, left.get()), right, left.get()));
        }
        return expr instanceof Expr.Member || expr instanceof Expr.Index ? field(expr, isTested) : lowering.value(expr);
    }

    private static boolean isFieldOrChoice(Expr expr) {
        return expr instanceof Expr.Member
                || expr instanceof Expr.Index
                || expr instanceof Expr.Logical
                || expr instanceof Expr.If;
    }

    private Node field(Expr access, boolean isTested) {
        Variable receiver = Variable.temporary();
        Variable key = Variable.temporary();
        Variable value = Variable.temporary();
        Node read;
        if (access instanceof Expr.Member member) {
            read = Node.seq(
                    receiver.set(lowering.receiver(member.receiver())),
                    key.set(Node.constant(member.name())),
                    value.set(lowering.accesses.readMember(member, receiver.get())));
        } else {
            Expr.Index index = (Expr.Index) access;
            read = Node.seq(
                    receiver.set(lowering.value(index.receiver())),
                    key.set(lowering.value(index.key())),
                    value.set(lowering.accesses.readIndex(index, receiver.get(), key.get())));
        }
        Node values = Node.apply(
                Op.FIELD_VALUES, access.at(), receiver.get(), key.get(), value.get(), Node.constant(isTested));
        return Node.seq(read, new Node.If(Node.apply(Op.IS_FORM, Node.NOWHERE, receiver.get()), values, value.get()));
    }

    private Node counted(Expr.For node, LoopSource.Count source, Exits exits) {
        Variable times = Variable.temporary();
        Variable step = Variable.temporary();
        Variable round = Variable.temporary();
        Node setUp = Node.seq(
                times.set(Node.apply(Op.LOOP_COUNT, source.times().at(), lowering.value(source.times()))),
                step.set(step(source.step())),
                round.set(Node.constant(0L)));
        Node start = Node.seq(
                exits.leaveUnless(Node.apply(Op.LESS, Node.NOWHERE, round.get(), times.get())),
                bind(node, product(round, step), product(round, step)));
        return Node.seq(setUp, repeat(exits, node.at(), start, node.body(), countUp(round)));
    }

    private static Node product(Variable round, Variable step) {
        return Node.apply(Op.MULTIPLY_INTS, Node.NOWHERE, round.get(), step.get());
    }

    private Node overRange(Expr.For node, LoopSource.Range source, Exits exits) {
        Variable value = Variable.temporary();
        Variable last = Variable.temporary();
        Variable step = Variable.temporary();
        Variable round = Variable.temporary();
        List<Node> steps = new ArrayList<>();
        steps.add(value.set(bound(source.from())));
        steps.add(last.set(bound(source.to())));
        steps.add(step.set(step(source.step())));
        Node advance;
        if (source.to() == null) {
            advance = value.set(Node.apply(Op.RANGE_NEXT, node.at(), value.get(), step.get()));
        } else {
            Variable stride = Variable.temporary();
            steps.add(stride.set(Node.apply(Op.RANGE_STRIDE, Node.NOWHERE, value.get(), last.get(), step.get())));
            steps.add(last.set(Node.apply(Op.RANGE_LAST, Node.NOWHERE, value.get(), last.get(), step.get())));
            Node isLast = Node.apply(Op.SAME, Node.NOWHERE, value.get(), last.get());
            advance = Node.seq(Node.when(isLast, exits.loopEnd.jump(Node.empty())), add(value, stride.get()));
        }
        steps.add(round.set(Node.constant(0L)));
        Node start = bind(node, round.get(), value.get());
        steps.add(repeat(
                exits,
                node.at(),
                start,
                node.body(),
                node.key() == null ? advance : Node.seq(advance, countUp(round))));
        return Node.seq(steps);
    }

    private Node bound(@Nullable Expr bound) {
        return bound == null ? Node.constant(0L) : Node.apply(Op.LOOP_BOUND, bound.at(), lowering.value(bound));
    }

    private Node step(@Nullable Expr step) {
        return step == null ? Node.constant(1L) : Node.apply(Op.LOOP_STEP, step.at(), lowering.value(step));
    }

    private static Node countUp(Variable counter) {
        return add(counter, Node.constant(1L));
    }

    private static Node add(Variable counter, Node amount) {
        return counter.set(Node.apply(Op.ADD_INTS, Node.NOWHERE, counter.get(), amount));
    }

    /** Assigns the variables of one round. */
    private Node bind(Expr.For node, Node key, Node value) {
        List<Node> steps = new ArrayList<>();
        if (node.key() != null) {
            steps.add(lowering.assignments.bind(node.key(), key, false));
        }
        if (node.value() != null) {
            steps.add(lowering.assignments.bind(node.value(), value, false));
        } else if (!node.destructured().isEmpty()) {
            steps.add(lowering.assignments.destructure(node.destructured(), value, node.at()));
        }
        return Node.seq(steps);
    }

    private Node repeat(Exits exits, int at, Node start, Expr.Block body, Node end) {
        List<Exits> loops = lowering.scope.loops;
        loops.add(exits);
        Node round = exits.roundEnd.after(lowering.effect(body));
        loops.remove(loops.size() - 1);
        return exits.loopEnd.after(new Node.Loop(at, Node.seq(start, round, end)));
    }
}
