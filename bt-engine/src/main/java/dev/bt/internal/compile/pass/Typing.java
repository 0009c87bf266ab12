package dev.bt.internal.compile.pass;

import dev.bt.internal.compile.ir.Binding;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.OpMethod;
import dev.bt.internal.compile.ir.Routine;
import dev.bt.internal.compile.ir.Type;
import dev.bt.internal.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Infers the type of each node by following the flow of one routine. A flow is the type of each variable at one point,
 * and the visitor updates it in place. Of a variable in a cell, only a primitive that this routine has just written is
 * known, and only until other code may have run.
 */
public final class Typing implements IrNode.Visitor<Type[]> {
    /** What the jumps to one exit bring. */
    private static final class Arrivals {
        Type value = Type.NONE;
        Type @Nullable [] flow;
    }

    private final Routine routine;
    private final List<Binding> cells = new ArrayList<>();
    private final Map<IrNode.Exit, Arrivals> arrivals = new HashMap<>();

    /** Kept from one round of an outer loop to the next, or nested loops would take exponential time. */
    private final Map<IrNode.Loop, Type[]> loopStarts = new HashMap<>();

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

    private static void bindVariables(IrNode node, Routine routine) {
        if (node instanceof IrNode.Access access) {
            routine.binding(access.variable).readAs.clear();
        }
        for (IrNode child : node.children) {
            bindVariables(child, routine);
        }
    }

    private Type infer(IrNode node, Type[] flow) {
        node.accept(this, flow);
        return node.type;
    }

    private void noteReads(IrNode node) {
        if (node instanceof IrNode.Access access && access.known != Type.NONE) {
            if (node instanceof IrNode.Get || (node instanceof IrNode.IsBound && access.known == Type.UNSET)) {
                routine.binding(access.variable).readAs.add(access.known);
            }
        }
        for (IrNode child : node.children) {
            noteReads(child);
        }
    }

    @Override
    public void visitConst(IrNode.Const node, Type[] flow) {
        node.type = typeOf(node.value);
    }

    private static Type typeOf(@Nullable Object value) {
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
    public void visitInput(IrNode.Input node, Type[] flow) {}

    @Override
    public void visitGet(IrNode.Get node, Type[] flow) {
        node.type = observe(node, flow) == Type.UNSET ? Type.ANY : node.known;
    }

    @Override
    public void visitSet(IrNode.Set node, Type[] flow) {
        Type value = infer(node.child(0), flow);
        if (value == Type.NONE) {
            node.type = Type.NONE;
            return;
        }
        observe(node, flow);
        assign(node, value, flow);
        node.type = Type.REF;
    }

    @Override
    public void visitIsBound(IrNode.IsBound node, Type[] flow) {
        observe(node, flow);
        node.type = Type.BOOL;
    }

    @Override
    public void visitCellOf(IrNode.CellOf node, Type[] flow) {
        node.type = Type.REF;
    }

    @Override
    public void visitFrame(IrNode.Frame node, Type[] flow) {
        node.type = Type.REF;
    }

    @Override
    public void visitShortcut(IrNode.Shortcut node, Type[] flow) {
        inferOperands(node, flow);
        node.type = node.fallback().type;
    }

    @Override
    public void visitHasType(IrNode.HasType node, Type[] flow) {
        inferOperands(node, flow);
        node.type = Type.BOOL;
    }

    @Override
    public void visitNarrowed(IrNode.Narrowed node, Type[] flow) {
        inferOperands(node, flow);
    }

    @Override
    public void visitSeq(IrNode.Seq node, Type[] flow) {
        Type last = Type.REF;
        for (int i = 0; last != Type.NONE && i < node.children.size(); i++) {
            last = infer(node.child(i), flow);
        }
        node.type = last;
    }

    @Override
    public void visitIf(IrNode.If node, Type[] flow) {
        if (infer(node.child(0), flow) == Type.NONE) {
            node.type = Type.NONE;
            return;
        }
        Type[] otherFlow = flow.clone();
        if (node.child(0) instanceof IrNode.IsBound test && test.known == Type.UNSET && !test.variable.inCell) {
            flow[indexOf(test)] = Type.ANY;
        }
        Type then = infer(node.child(1), flow);
        node.type = meet(then, flow, infer(node.child(2), otherFlow), otherFlow);
    }

    @Override
    public void visitLoop(IrNode.Loop node, Type[] flow) {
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
        node.type = Type.NONE;
    }

    @Override
    public void visitBlock(IrNode.Block node, Type[] flow) {
        Arrivals jumps = new Arrivals();
        arrivals.put(node.exit, jumps);
        Type body = infer(node.child(0), flow);
        node.type = jumps.flow == null ? body : meet(body, flow, jumps.value, jumps.flow);
    }

    @Override
    public void visitJump(IrNode.Jump node, Type[] flow) {
        Type value = infer(node.child(0), flow);
        Arrivals jumps = arrivals.get(node.exit);
        if (value != Type.NONE && jumps != null) {
            jumps.value = jumps.value.join(value);
            if (jumps.flow == null) {
                jumps.flow = flow.clone();
            }
            widen(jumps.flow, flow);
        }
        node.type = Type.NONE;
    }

    @Override
    public void visitTry(IrNode.Try node, Type[] flow) {
        Type[] handlerFlow = flow.clone();
        handlers.add(handlerFlow);
        Type body = infer(node.child(0), flow);
        handlers.remove(handlers.size() - 1);
        forgetCells(handlerFlow);
        assign(node, Type.REF, handlerFlow);
        node.type = meet(body, flow, infer(node.child(1), handlerFlow), handlerFlow);
    }

    @Override
    public void visitThrow(IrNode.Throw node, Type[] flow) {
        infer(node.child(0), flow);
        node.type = Type.NONE;
    }

    @Override
    public void visitApply(IrNode.Apply node, Type[] flow) {
        inferOperands(node, flow);
        OpMethod method = node.select();
        if (method.changesCells) {
            forgetCells(flow);
        }
        node.type = method.result;
    }

    @Override
    public void visitCall(IrNode.Call node, Type[] flow) {
        inferOperands(node, flow);
        node.type = afterOtherCode(flow);
    }

    @Override
    public void visitClosure(IrNode.Closure node, Type[] flow) {
        node.type = Type.REF;
    }

    @Override
    public void visitPart(IrNode.Part node, Type[] flow) {
        node.type = afterOtherCode(flow);
    }

    private void inferOperands(IrNode node, Type[] flow) {
        for (IrNode operand : node.children) {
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

    private int indexOf(IrNode.Access node) {
        return routine.binding(node.variable).index;
    }

    private Type observe(IrNode.Access node, Type[] flow) {
        Type type = flow[indexOf(node)];
        node.known = node.variable.inCell && !type.isPrimitive() ? Type.UNSET : type;
        return node.known;
    }

    private void assign(IrNode.Access node, Type type, Type[] flow) {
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
