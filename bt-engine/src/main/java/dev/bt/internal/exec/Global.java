package dev.bt.internal.exec;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.value.Tag;
import dev.bt.spi.application.HostGlobals;
import dev.bt.spi.text.Spelling;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A global variable. While it is unbound, its name means the built-in of that name. */
public final class Global extends Cell {
    final String name;
    private boolean hides;
    private @Nullable Object builtin;
    private @Nullable Object builtinOrAdded;

    Global(String name) {
        this.name = name;
    }

    /** A variable that stands in for the global of this name, for some code only. */
    public static Global hiding(String name) {
        Global variable = new Global(name);
        variable.hides = true;
        return variable;
    }

    public String name() {
        return name;
    }

    /** The reference of the pair that the bare name gives; its bits are the cell's. */
    @Performs(op = Op.READ_GLOBAL, takes = BOXED, gives = Gives.PAIR)
    public Object read(Run run) {
        Object value = ref;
        return value != null ? value : builtin(run);
    }

    /** As {@link #read}, but a built-in function counts as nothing. */
    @Performs(op = Op.READ_TESTED_GLOBAL, takes = BOXED, gives = Gives.PAIR)
    public Object readTested(Run run) {
        Object value = read(run);
        return ref == null && value instanceof Fn ? Nil.EMPTY : value;
    }

    /** As {@link #read}, for the name before a dot. */
    @Performs(op = Op.READ_GLOBAL_RECEIVER, takes = BOXED, gives = Gives.PAIR)
    public Object readReceiver(Run run) {
        Object value = ref;
        return value != null ? value : pairOf(builtinOrAdded(run));
    }

    /** What a call of the name runs, or null if only {@link #callee} can tell. */
    @Performs(op = Op.KNOWN_CALLEE, takes = BOXED)
    public @Nullable Fn knownCallee() {
        return (ref != null ? ref : builtinOrAdded) instanceof Fn function ? function : null;
    }

    /** What a call of the name runs. */
    @Performs(op = Op.GLOBAL_CALLEE, takes = BOXED)
    public Fn callee(Run run) {
        if (hides && !(ref instanceof Fn)) {
            // A row with a column named 'date' must not take date() away from its template.
            Global hidden = run.globals().cell(name);
            return Methods.callable(hidden.ref == null ? hidden.builtinOrAdded(run) : hidden.ref);
        }
        if (ref != null) {
            return Methods.callable(ref);
        }
        Object found = builtinOrAdded(run);
        if (found instanceof Fn function) {
            return function;
        }
        throw found == Nil.EMPTY ? undefined(run) : new Fault(Methods.notAFunction(name, Methods.namesOf(found, run)));
    }

    private Fault undefined(Run run) {
        List<String> known = new ArrayList<>(run.globals().names());
        known.addAll(run.builtins().globalNames());
        known.addAll(List.of("print", "println"));
        return new Fault("the function '" + name + "' is not defined" + Spelling.suggestion(name, known));
    }

    private Object builtin(Run run) {
        if (builtin == null) {
            builtin = lookUp(false, run);
        }
        return pairOf(builtin);
    }

    /** An unbound cell has no other use for its bits. */
    private Object pairOf(Object value) {
        if (!(value instanceof Number)) {
            return value;
        }
        bits = Tag.bitsOf(value);
        return Tag.refOf(value);
    }

    private Object builtinOrAdded(Run run) {
        if (builtinOrAdded == null) {
            builtinOrAdded = lookUp(true, run);
        }
        return builtinOrAdded;
    }

    private Object lookUp(boolean includeAdded, Run run) {
        Object found = run.builtins().global(name, includeAdded);
        HostGlobals host = found == null ? run.platform().startedService(HostGlobals.class) : null;
        found = host == null ? found : host.find(name);
        return found == null ? Nil.EMPTY : found;
    }
}
