package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts big functions into routines, since HotSpot never compiles a method of more than 8,000 bytes. It works from the
 * leaves up, so a small loop stays in one piece however big its file is.
 */
public final class Splitting {
    /** A jump that crosses a cut: the part stores the jump's value and gives the signal. */
    private record Crossing(Object signal, Variable value) {}

    private final Function function;
    private final int partWeight;

    private Splitting(Function function, int partWeight) {
        this.function = function;
        this.partWeight = partWeight;
    }

    /** Splits a function unless the estimated length of its bytecode is at most {@code wholeWeight}. */
    public static void run(Function function, int wholeWeight) {
        Routine entry = function.entry;
        if (weighTree(entry.body) > wholeWeight) {
            // The JIT inlines helpers out of the same 8,000 bytes, so parts leave room for them.
            new Splitting(function, wholeWeight * 2 / 3).fit(entry.body);
        }
        List<IrNode> steps = new ArrayList<>(function.prologue);
        steps.add(entry.body);
        entry.body = IrNode.seq(steps);
    }

    private static int weighTree(IrNode node) {
        for (IrNode child : node.children) {
            weighTree(child);
        }
        return weigh(node);
    }

    private static int weigh(IrNode node) {
        int weight = node instanceof IrNode.Access || node instanceof IrNode.Closure ? 18 : 4;
        if (node instanceof IrNode.Apply || node instanceof IrNode.Call || node instanceof IrNode.Part) {
            weight = 12;
        }
        for (IrNode child : node.children) {
            weight += child.weight;
        }
        node.weight = weight;
        return weight;
    }

    private void fit(IrNode node) {
        if (node.weight <= partWeight) {
            return;
        }
        for (IrNode child : node.children) {
            fit(child);
        }
        boolean shrinking = true;
        while (shrinking && weigh(node) > partWeight) {
            int before = node.weight;
            if (node instanceof IrNode.Seq) {
                cutIntoRuns(node.children);
            } else {
                cutHeaviest(node.children);
            }
            shrinking = weigh(node) < before;
        }
    }

    private void cutIntoRuns(List<IrNode> steps) {
        List<IrNode> runs = new ArrayList<>();
        int start = 0;
        while (start < steps.size()) {
            int end = start + 1;
            int weight = steps.get(start).weight;
            while (end < steps.size() && weight + steps.get(end).weight <= partWeight) {
                weight += steps.get(end++).weight;
            }
            runs.add(cut(IrNode.seq(steps.subList(start, end))));
            start = end;
        }
        steps.clear();
        steps.addAll(runs);
    }

    private void cutHeaviest(List<IrNode> children) {
        int heaviest = 0;
        for (int i = 1; i < children.size(); i++) {
            if (children.get(i).weight > children.get(heaviest).weight) {
                heaviest = i;
            }
        }
        children.set(heaviest, cut(children.get(heaviest)));
    }

    /** Moves code into a routine of its own, and gives what runs it. */
    private IrNode cut(IrNode code) {
        Routine part = new Routine(function);
        IrNode.Exit end = new IrNode.Exit();
        Map<IrNode.Exit, Crossing> crossings = new LinkedHashMap<>();
        part.body = end.after(redirect(code, end, new HashSet<>(), crossings));
        IrNode call = new IrNode.Part(part);
        if (!crossings.isEmpty()) {
            Variable result = Variable.temporary();
            List<IrNode> steps = new ArrayList<>(List.of(result.set(call)));
            for (Map.Entry<IrNode.Exit, Crossing> entry : crossings.entrySet()) {
                Crossing crossing = entry.getValue();
                steps.add(IrNode.when(
                        IrNode.apply(Op.SAME, IrNode.NOWHERE, result.get(), IrNode.constant(crossing.signal)),
                        entry.getKey().jump(crossing.value.get())));
            }
            steps.add(result.get());
            call = IrNode.seq(steps);
        }
        weighTree(call);
        return call;
    }

    /** Turns the jumps that would leave a part into jumps to its end. */
    private static IrNode redirect(
            IrNode node, IrNode.Exit end, Set<IrNode.Exit> inside, Map<IrNode.Exit, Crossing> crossings) {
        if (!node.hasControl) {
            return node;
        }
        if (node instanceof IrNode.Block block) {
            inside.add(block.exit);
        }
        for (int i = 0; i < node.children.size(); i++) {
            node.children.set(i, redirect(node.child(i), end, inside, crossings));
        }
        if (!(node instanceof IrNode.Jump jump) || inside.contains(jump.exit)) {
            return node;
        }
        Crossing crossing =
                crossings.computeIfAbsent(jump.exit, exit -> new Crossing(new Object(), Variable.temporary()));
        return IrNode.seq(crossing.value.set(jump.child(0)), end.jump(IrNode.constant(crossing.signal)));
    }
}
