package dev.bt.internal.compile.lower;

import dev.bt.internal.analysis.LexicalScope;
import dev.bt.internal.analysis.Symbol;
import dev.bt.internal.compile.ir.Function;
import dev.bt.internal.compile.ir.IrNode;
import dev.bt.internal.compile.ir.Variable;
import dev.bt.internal.exec.Cell;
import dev.bt.internal.exec.ops.Variables;
import dev.bt.internal.linkage.Op;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where symbols are kept and jumps go in the top level of a unit, a function's body, a deferred block or a tag. */
final class CodeScope {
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

    private static final int MOST_COPIES = 80;

    /** The function whose code this is. */
    final Function function;

    final View view;

    /** Shared by all the scopes of a unit. */
    final BlockVariables blockVariables;

    /** Where {@code return} goes. */
    final IrNode.Exit exit = new IrNode.Exit();

    /** The loops around the code being lowered, outermost first. */
    final List<Loops.Exits> loops = new ArrayList<>();

    /** The marks of the {@code try} blocks around the code being lowered, outermost first. */
    final List<Variable> tries = new ArrayList<>();

    /** Whether it is the condition of a loop, which is not among {@link #loops} yet. */
    boolean isInLoopHead;

    /** The list of deferred blocks, once there is a {@code defer}. */
    @Nullable
    Variable deferred;

    /** Whether it is the top level of a unit that is likely to be run in a loop. */
    private boolean isRunOften;

    /** In a function's body, how many copies of single variables its tags have. */
    private int copiesSpelledOut;

    private final @Nullable CodeScope parent;

    /** Null unless this is a function's body. */
    private final @Nullable LexicalScope lexical;

    private final Map<String, Variable> globals;
    private final Map<Symbol, Variable> locals = new LinkedHashMap<>();

    /** Bound while the function's variables are copied; shared by a function and its tags. */
    private final Variable copied;

    private CodeScope(
            @Nullable CodeScope parent,
            Function function,
            View view,
            @Nullable LexicalScope lexical,
            Map<String, Variable> globals) {
        this.parent = parent;
        this.function = function;
        this.view = view;
        this.lexical = lexical;
        this.globals = globals;
        this.blockVariables = parent == null ? new BlockVariables() : parent.blockVariables;
        this.copied = parent != null && parent.function == function ? parent.copied : Variable.temporary();
    }

    static CodeScope topLevel(Function main, boolean isRunOften) {
        CodeScope scope = new CodeScope(null, main, View.DIRECT, null, new LinkedHashMap<>());
        scope.isRunOften = isRunOften;
        return scope;
    }

    CodeScope forFunction(Function nested, LexicalScope declared) {
        CodeScope scope = new CodeScope(this, nested, View.DIRECT, declared, globals);
        for (Symbol symbol : declared.locals()) {
            scope.locals.put(symbol, Variable.local(symbol.name(), nested));
        }
        return scope;
    }

    /** For a block that runs as a closure but has no variables of its own. */
    CodeScope forBlock(Function closure) {
        return new CodeScope(this, closure, View.DIRECT, null, globals);
    }

    CodeScope forTag(View needed) {
        return new CodeScope(this, function, needed.compareTo(view) > 0 ? needed : view, null, globals);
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

    /** The variable that holds a symbol here, and that an assignment writes. */
    @SuppressWarnings("ReferenceEquality")
    Variable variableOf(Symbol symbol) {
        if (symbol.isOfBlock()) {
            return blockVariables.of(symbol);
        }
        if (symbol.owner() == null || parent == null) {
            return global(symbol.name());
        }
        if (symbol.owner() == lexical) {
            return local(symbol);
        }
        Variable outer = parent.variableOf(symbol);
        if (view != View.COPIED || outer.isGlobal()) {
            return outer;
        }
        function.exposed.add(outer);
        return global(symbol.name());
    }

    private Variable local(Symbol symbol) {
        Variable variable = locals.get(symbol);
        if (variable == null) {
            variable = Variable.local(symbol.name(), function);
            locals.put(symbol, variable);
        }
        return variable;
    }

    /** The variable that holds {@code this} here. */
    Variable receiver() {
        LexicalScope owner = functionBody().lexical;
        return owner == null ? global(LexicalScope.THIS) : variableOf(owner.receiver());
    }

    /** The function's own {@code this}, if its code has declared or used it. */
    @Nullable
    Variable usedReceiver() {
        return lexical == null ? null : locals.get(lexical.receiver());
    }

    /** Reads a symbol; {@code globalReader} says which built-ins an unbound global stands for. */
    IrNode read(Symbol symbol, Op globalReader) {
        String name = symbol.name();
        Variable variable = variableOf(symbol);
        if (variable.isGlobal() || view == View.DIRECT || symbol.isOfBlock()) {
            return variable.isGlobal() ? new IrNode.Get(variable, globalReader) : variable.get();
        }
        return choose(
                variable,
                variable.get(),
                new IrNode.Get(global(name), globalReader),
                new IrNode.Get(global(name), globalReader));
    }

    /** The function that a call of a name runs. */
    IrNode callee(Symbol symbol, int at) {
        String name = symbol.name();
        Variable variable = variableOf(symbol);
        if (variable.isGlobal()) {
            return globalCallee(name, at);
        }
        IrNode local = IrNode.apply(Op.CALLEE, at, variable.get());
        return view == View.DIRECT || symbol.isOfBlock()
                ? local
                : choose(variable, local, globalCallee(name, at), globalCallee(name, at));
    }

    private IrNode globalCallee(String name, int at) {
        IrNode find = IrNode.apply(Op.GLOBAL_CALLEE, at, new IrNode.CellOf(global(name)));
        return mayRepeat()
                ? IrNode.Shortcut.toOther(
                        IrNode.apply(Op.KNOWN_CALLEE, IrNode.NOWHERE, new IrNode.CellOf(global(name))), find)
                : find;
    }

    /** In a tag, the global stands in for a variable that is unbound, and for every one once the copy is made. */
    private IrNode choose(Variable variable, IrNode local, IrNode global, IrNode copy) {
        IrNode original = new IrNode.If(new IrNode.IsBound(variable), local, global);
        return view == View.READING ? original : new IrNode.If(new IrNode.IsBound(copied), copy, original);
    }

    /** Whether the code being lowered is in a function or a loop. */
    boolean mayRepeat() {
        return lexical != null
                || !loops.isEmpty()
                || isInLoopHead
                || isRunOften
                || (parent != null && parent.mayRepeat());
    }

    /** Whether there is a function around this code whose variables have not become globals. */
    boolean hasLocals() {
        return lexical != null || (view != View.COPIED && parent != null && parent.hasLocals());
    }

    /** Makes the copy of the function's variables for the open tag, unless it is made already. */
    IrNode copyVariables() {
        function.exposed.add(receiver());
        exposeAll();
        return exportFrame();
    }

    /**
     * As {@link #copyVariables}, at a place that mostly is not reached. The copy is spelled out while that keeps the code
     * short, so that the variables can stay JVM locals.
     */
    IrNode copyVariablesRarely() {
        CodeScope body = functionBody();
        if (!body.locals.containsValue(receiver()) || body.copiesSpelledOut + body.locals.size() > MOST_COPIES) {
            return copyVariables();
        }
        body.copiesSpelledOut += body.locals.size();
        List<IrNode> steps = new ArrayList<>(List.of(exportFrame()));
        for (Map.Entry<Symbol, Variable> local : body.locals.entrySet()) {
            IrNode cell = new IrNode.CellOf(global(local.getKey().name()));
            Variable variable = local.getValue();
            steps.add(IrNode.when(
                    new IrNode.IsBound(variable), IrNode.apply(Op.EXPORT_ONE, IrNode.NOWHERE, cell, variable.get())));
        }
        return new IrNode.If(new IrNode.IsBound(copied), IrNode.empty(), IrNode.seq(steps));
    }

    private IrNode exportFrame() {
        return IrNode.apply(
                Op.EXPORT,
                IrNode.NOWHERE,
                new IrNode.Frame(),
                IrNode.constant(function.frameNames),
                new IrNode.CellOf(copied));
    }

    /** {@code use} without a list, which finds the variables by name as it runs. */
    IrNode useAll(IrNode value, int at) {
        if (!hasLocals()) {
            return IrNode.apply(
                    Op.USE_ALL, at, value, IrNode.constant(Cell.NONE), IrNode.constant(new Variables.FrameNames()));
        }
        exposeAll();
        return IrNode.apply(Op.USE_ALL, at, value, new IrNode.Frame(), IrNode.constant(function.frameNames));
    }

    /** The scope of the function around this code, or else the top level. */
    private CodeScope functionBody() {
        CodeScope body = this;
        while (body.lexical == null && body.parent != null) {
            body = body.parent;
        }
        return body;
    }

    private void exposeAll() {
        function.exposed.addAll(functionBody().locals.values());
    }
}
