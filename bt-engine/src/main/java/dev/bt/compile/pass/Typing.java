package dev.bt.compile.pass;

import dev.bt.compile.ir.Binding;
import dev.bt.compile.ir.Node;
import dev.bt.compile.ir.Overload;
import dev.bt.compile.ir.Routine;
import dev.bt.compile.ir.Type;
import dev.bt.runtime.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Infers the type of each node by following the flow of one routine. A flow is the type of each variable at one point,
 * and the visitor updates it in place. Of a variable in a cell, only a primitive that this routine has just written is
 * known, and only until other code may have run.
 */
public final class Typing implements Node.Visitor<Type[], Type> {
    /** What the jumps to one exit bring. */
    private static final class Arrivals {
        Type value = Type.NONE;
        Type @Nullable [] flow;
    }

    private final Routine routine;
    private final List<Binding> cells = new ArrayList<>();
    private final Map<Node.Exit, Arrivals> arrivals = new IdentityHashMap<>();

    /** Kept from one round of an outer loop to the next, or nested loops would take exponential time. */
    private final Map<Node.Loop, Type[]> loopStarts = new IdentityHashMap<>();

    /** For each enclosing {@code try}: every type that each variable has had in it. */
    private final List<Type[]> handlers = new ArrayList<>();

    private Typing(Routine routine) {
        this.routine = routine;
        for (Binding binding : routine.bindings.values()) {
            if (binding.variable.inCell) {
                cells.add(binding);
            }
        }
    }

    public static void run(Routine routine) {
        bindVariables(routine.body, routine);
        Type[] flow = new Type[routine.bindings.size()];
        Arrays.fill(flow, Type.UNSET);
        Typing typing = new Typing(routine);
        typing.infer(routine.body, flow);
        typing.noteReads(routine.body);
    }

    private static void bindVariables(Node node, Routine routine) {
        if (node instanceof Node.Access access) {
            routine.binding(access.variable).readAs.clear();
        }
        for (Node child : node.children) {
            bindVariables(child, routine);
        }
    }

    private Type infer(Node node, Type[] flow) {
        node.type = node.accept(this, flow);
        return node.type;
    }

    private void noteReads(Node node) {
        if (node instanceof Node.Access access && access.known != Type.NONE) {
            if (node instanceof Node.Get || (node instanceof Node.IsBound && access.known == Type.UNSET)) {
                routine.binding(access.variable).readAs.add(access.known);
            }
        }
        for (Node child : node.children) {
            noteReads(child);
        }
    }

    @Override
    public Type visitConst(Node.Const node, Type[] flow) {
        Object value = node.value;
        if (value instanceof Long) {
            return Type.INT;
        } else if (value instanceof Double) {
            return Type.FLOAT;
        } else if (value instanceof Boolean) {
            return Type.BOOL;
        }
        return value != null && Values.isString(value) ? Type.STRING : Type.REF;
    }

    @Override
    public Type visitInput(Node.Input node, Type[] flow) {
        return node.type;
    }

    @Override
    public Type visitGet(Node.Get node, Type[] flow) {
        return observe(node, flow) == Type.UNSET ? Type.ANY : node.known;
    }

    @Override
    public Type visitSet(Node.Set node, Type[] flow) {
        Type value = infer(node.child(0), flow);
        if (value == Type.NONE) {
            return Type.NONE;
        }
        observe(node, flow);
        assign(node, value, flow);
        return Type.REF;
    }

    @Override
    public Type visitIsBound(Node.IsBound node, Type[] flow) {
        observe(node, flow);
        return Type.BOOL;
    }

    @Override
    public Type visitCellOf(Node.CellOf node, Type[] flow) {
        return Type.REF;
    }

    @Override
    public Type visitFrame(Node.Frame node, Type[] flow) {
        return Type.REF;
    }

    @Override
    public Type visitShortcut(Node.Shortcut node, Type[] flow) {
        inferOperands(node, flow);
        return node.fallback().type;
    }

    @Override
    public Type visitHasType(Node.HasType node, Type[] flow) {
        inferOperands(node, flow);
        return Type.BOOL;
    }

    @Override
    public Type visitNarrowed(Node.Narrowed node, Type[] flow) {
        inferOperands(node, flow);
        return node.type;
    }

    @Override
    public Type visitSeq(Node.Seq node, Type[] flow) {
        Type last = Type.REF;
        for (int i = 0; last != Type.NONE && i < node.children.size(); i++) {
            last = infer(node.child(i), flow);
        }
        return last;
    }

    @Override
    public Type visitIf(Node.If node, Type[] flow) {
        if (infer(node.child(0), flow) == Type.NONE) {
            return Type.NONE;
        }
        Type[] otherFlow = flow.clone();
        if (node.child(0) instanceof Node.IsBound test && test.known == Type.UNSET && !test.variable.inCell) {
            flow[indexOf(test)] = Type.ANY;
        }
        Type then = infer(node.child(1), flow);
        return meet(then, flow, infer(node.child(2), otherFlow), otherFlow);
    }

    @Override
    public Type visitLoop(Node.Loop node, Type[] flow) {
        Type[] start = loopStarts.get(node);
        if (start == null) {
            start = flow.clone();
            loopStarts.put(node, start);
        }
        widen(start, flow);
        boolean changed = true;
        while (changed) {
            Type[] round = start.clone();
            changed = infer(node.child(0), round) != Type.NONE && widen(start, round);
        }
        return Type.NONE;
    }

    @Override
    public Type visitBlock(Node.Block node, Type[] flow) {
        Arrivals jumps = new Arrivals();
        arrivals.put(node.exit, jumps);
        Type body = infer(node.child(0), flow);
        return jumps.flow == null ? body : meet(body, flow, jumps.value, jumps.flow);
    }

    @Override
    public Type visitJump(Node.Jump node, Type[] flow) {
        Type value = infer(node.child(0), flow);
        Arrivals jumps = arrivals.get(node.exit);
        if (value != Type.NONE && jumps != null) {
            jumps.value = jumps.value.join(value);
            if (jumps.flow == null) {
                jumps.flow = flow.clone();
            }
            widen(jumps.flow, flow);
        }
        return Type.NONE;
    }

    @Override
    public Type visitTry(Node.Try node, Type[] flow) {
        Type[] handlerFlow = flow.clone();
        handlers.add(handlerFlow);
        Type body = infer(node.child(0), flow);
        handlers.remove(handlers.size() - 1);
        forgetCells(handlerFlow);
        assign(node, Type.REF, handlerFlow);
        return meet(body, flow, infer(node.child(1), handlerFlow), handlerFlow);
    }

    @Override
    public Type visitThrow(Node.Throw node, Type[] flow) {
        infer(node.child(0), flow);
        return Type.NONE;
    }

    @Override
    public Type visitApply(Node.Apply node, Type[] flow) {
        inferOperands(node, flow);
        Overload overload = node.op.select(node.children);
        if (overload.changesCells) {
            forgetCells(flow);
        }
        return overload.result;
    }

    @Override
    public Type visitCall(Node.Call node, Type[] flow) {
        inferOperands(node, flow);
        return afterOtherCode(flow);
    }

    @Override
    public Type visitClosure(Node.Closure node, Type[] flow) {
        return Type.REF;
    }

    @Override
    public Type visitPart(Node.Part node, Type[] flow) {
        return afterOtherCode(flow);
    }

    private void inferOperands(Node node, Type[] flow) {
        for (Node operand : node.children) {
            infer(operand, flow);
        }
    }

    private Type afterOtherCode(Type[] flow) {
        routine.makesCalls = true;
        forgetCells(flow);
        return Type.ANY;
    }

    private void forgetCells(Type[] flow) {
        for (Binding cell : cells) {
            flow[cell.index] = Type.UNSET;
        }
    }

    private int indexOf(Node.Access node) {
        return routine.binding(node.variable).index;
    }

    private Type observe(Node.Access node, Type[] flow) {
        Type type = flow[indexOf(node)];
        node.known = node.variable.inCell && !type.isPrimitive() ? Type.UNSET : type;
        return node.known;
    }

    private void assign(Node.Access node, Type type, Type[] flow) {
        int index = indexOf(node);
        flow[index] = type;
        for (Type[] handler : handlers) {
            handler[index] = handler[index].join(type);
        }
    }

    /** Makes {@code flow} what holds where two paths meet, and gives the type of their value. */
    private static Type meet(Type value, Type[] flow, Type otherValue, Type[] otherFlow) {
        if (value == Type.NONE) {
            System.arraycopy(otherFlow, 0, flow, 0, flow.length);
        } else if (otherValue != Type.NONE) {
            widen(flow, otherFlow);
        }
        return value.join(otherValue);
    }

    private static boolean widen(Type[] flow, Type[] other) {
        boolean changed = false;
        for (int i = 0; i < flow.length; i++) {
            Type joined = flow[i].join(other[i]);
            changed |= joined != flow[i];
            flow[i] = joined;
        }
        return changed;
    }
}
