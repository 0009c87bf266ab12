package dev.bt.internal.compile.lower;

import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.Node;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.ops.Variables;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What names mean in the top level of a unit, in a function's body, or in a template tag. */
final class Scope {
    static final String THIS = "this";

    /** How code sees the variables of the function around it. A tag runs against a copy of them among the globals. */
    enum View {
        /** Not in a tag. */
        DIRECT,
        /** The tag only reads, so no copy is made. */
        READING,
        /** The tag writes nothing itself, so the copy is made only if it calls something that could tell. */
        COPIED_ON_DEMAND,
        /** The copy is made when the tag starts. */
        COPIED
    }

    /** The function whose code this is. */
    final Function function;

    final View view;

    /** Where {@code return} goes. */
    final Node.Exit exit = new Node.Exit();

    /** The loops around the code being lowered, outermost first. */
    final List<Loops.Exits> loops = new ArrayList<>();

    /** The marks of the {@code try} blocks around the code being lowered, outermost first. */
    final List<Variable> tries = new ArrayList<>();

    /** Whether it is the condition of a loop, which is not among {@link #loops} yet. */
    boolean isInLoopHead;

    /** The list of deferred blocks, once there is a {@code defer}. */
    @Nullable
    Variable deferred;

    private final @Nullable Scope parent;
    private final boolean ownsReceiver;
    private final Map<String, Variable> globals;
    private final Map<String, Variable> declared = new LinkedHashMap<>();

    /** Bound while the function's variables are copied; shared by a function and its tags. */
    private final Variable copied;

    private Scope(
            @Nullable Scope parent, Function function, View view, boolean ownsReceiver, Map<String, Variable> globals) {
        this.parent = parent;
        this.function = function;
        this.view = view;
        this.ownsReceiver = ownsReceiver;
        this.globals = globals;
        this.copied = parent != null && parent.function == function ? parent.copied : Variable.temporary();
    }

    static Scope topLevel(Function main) {
        return new Scope(null, main, View.DIRECT, false, new LinkedHashMap<>());
    }

    Scope forFunction(Function nested, Iterable<String> locals) {
        Scope scope = new Scope(this, nested, View.DIRECT, true, globals);
        for (String name : locals) {
            scope.declared.put(name, Variable.local(name, nested));
        }
        return scope;
    }

    /** For a block that runs as a closure but has no variables of its own. */
    Scope forBlock(Function closure) {
        return new Scope(this, closure, View.DIRECT, false, globals);
    }

    Scope forTag(View needed) {
        return new Scope(this, function, needed.compareTo(view) > 0 ? needed : view, false, globals);
    }

    boolean isTopLevel() {
        return parent == null;
    }

    List<String> globalNames() {
        return new ArrayList<>(globals.keySet());
    }

    Variable global(String name) {
        Variable global = globals.get(name);
        if (global == null) {
            global = Variable.global(name, globals.size());
            globals.put(name, global);
        }
        return global;
    }

    /** The variable that a name means here, and that an assignment writes. */
    Variable resolve(String name) {
        if (ownsReceiver && name.equals(THIS) && !declared.containsKey(THIS)) {
            declared.put(THIS, Variable.local(THIS, function));
        }
        Variable own = declared.get(name);
        if (own != null || parent == null) {
            return own != null ? own : global(name);
        }
        Variable outer = parent.resolve(name);
        if (view != View.COPIED || outer.isGlobal()) {
            return outer;
        }
        function.exposed.add(outer);
        return global(name);
    }

    /** The function's own {@code this}, if its code has used it. */
    @Nullable
    Variable receiver() {
        return declared.get(THIS);
    }

    /** Reads a name; {@code globalReader} says which built-ins an unbound global stands for. */
    Node read(String name, Op globalReader) {
        Variable variable = resolve(name);
        if (variable.isGlobal() || view == View.DIRECT) {
            return variable.isGlobal() ? new Node.Get(variable, globalReader) : variable.get();
        }
        return choose(
                variable,
                variable.get(),
                new Node.Get(global(name), globalReader),
                new Node.Get(global(name), globalReader));
    }

    /** The function that a call of a name runs. */
    Node callee(String name, int at) {
        Variable variable = resolve(name);
        if (variable.isGlobal()) {
            return globalCallee(name, at);
        }
        Node local = Node.apply(Op.CALLEE, Node.NOWHERE, variable.get());
        return view == View.DIRECT ? local : choose(variable, local, globalCallee(name, at), globalCallee(name, at));
    }

    private Node globalCallee(String name, int at) {
        Node find = Node.apply(Op.GLOBAL_CALLEE, at, new Node.CellOf(global(name)));
        return mayRepeat()
                ? Node.Shortcut.toOther(Node.apply(Op.KNOWN_CALLEE, Node.NOWHERE, new Node.CellOf(global(name))), find)
                : find;
    }

    /** In a tag, the global stands in for a variable that is unbound, and for every one once the copy is made. */
    private Node choose(Variable variable, Node local, Node global, Node copy) {
        Node original = new Node.If(new Node.IsBound(variable), local, global);
        return view == View.READING ? original : new Node.If(new Node.IsBound(copied), copy, original);
    }

    /** Whether the code being lowered is in a function or a loop. */
    boolean mayRepeat() {
        return ownsReceiver || !loops.isEmpty() || isInLoopHead || (parent != null && parent.mayRepeat());
    }

    /** Whether there is a function around this code whose variables have not become globals. */
    boolean hasLocals() {
        return ownsReceiver || (view != View.COPIED && parent != null && parent.hasLocals());
    }

    /** Makes the copy of the function's variables for the open tag, unless it is made already. */
    Node copyVariables() {
        function.exposed.add(resolve(THIS));
        exposeAll();
        return Node.apply(
                Op.EXPORT, Node.NOWHERE, new Node.Frame(), Node.constant(function.frameNames), new Node.CellOf(copied));
    }

    /** {@code use} without a list, which finds the variables by name as it runs. */
    Node useAll(Node value, int at) {
        if (!hasLocals()) {
            return Node.apply(
                    Op.USE_ALL, at, value, Node.constant(Cell.NONE), Node.constant(new Variables.FrameNames()));
        }
        exposeAll();
        return Node.apply(Op.USE_ALL, at, value, new Node.Frame(), Node.constant(function.frameNames));
    }

    private void exposeAll() {
        Scope body = this;
        while (!body.ownsReceiver && body.parent != null) {
            body = body.parent;
        }
        function.exposed.addAll(body.declared.values());
    }
}
