package dev.bt.internal.exec.component;

import static dev.bt.internal.linkage.Operand.BOXED;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Fn;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.Run;
import dev.bt.internal.linkage.Gives;
import dev.bt.internal.linkage.Op;
import dev.bt.internal.linkage.Performs;
import dev.bt.internal.render.Output;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.value.BtArray;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The templates that one run renders. Each is found and loaded once for a page, however often it is used there, so a
 * page never mixes two versions of a file.
 */
public final class Components {
    /** A power of two. Scripts may compute any number of paths, so one that collides takes the other's place. */
    private static final int SLOTS = 256;

    private final @Nullable Component[] recent = new Component[SLOTS];

    private Components() {}

    /** Renders a template for a tag or block, straight into the page where that gives the same as its value would. */
    @Performs(
            op = Op.RENDER,
            takes = {BOXED, BOXED, BOXED, BOXED},
            changesCells = true)
    public static void write(Rendering.Use use, Object path, Object data, Object content, Context caller, int depth) {
        Output output = caller.run.output();
        Component component = find(path, caller, depth);
        if (output.isEscaping() && (use == Rendering.Use.PRINTED || !component.isRaw())) {
            component.begin(use, data, content, depth);
            output.printTemplate();
        } else {
            output.insert(value(component, data, content, depth, caller.run), 0);
        }
    }

    /** The markup of a template, for the built-in that is running. */
    public static Object markup(Run run, String path, Object data) {
        Context caller = run.caller();
        int depth = run.callDepth();
        try {
            return value(find(path, caller, depth), data, Nil.EMPTY, depth, run);
        } finally {
            run.calledFrom(caller, depth);
        }
    }

    private static Object value(Component component, Object data, Object content, int depth, Run run) {
        component.begin(Rendering.Use.VALUE, data, content, depth);
        return run.output().takeTemplate();
    }

    private static Component find(Object path, Context caller, int depth) {
        if (!Values.isString(path)) {
            throw new Fault("render() needs the path of a template, found " + Values.typeName(path));
        }
        String spelling = path.toString();
        @Nullable Component[] recent = caller.run.resources().local(Components.class, run -> new Components()).recent;
        int slot = (spelling.hashCode() + caller.file().hashCode()) & (SLOTS - 1);
        Component known = recent[slot];
        if (known == null || !known.isNamedBy(spelling, caller.file()) || !known.isCurrent()) {
            caller.run.calledFrom(caller, depth);
            known = new Component(caller.run, spelling);
            recent[slot] = known;
        }
        return known;
    }

    /** Calls {@code include} or its like so that the code that it runs sees the variables of the blocks around it. */
    @Performs(
            op = Op.CALL_IN_BLOCK,
            takes = {BOXED, BOXED, BOXED, BOXED},
            gives = Gives.PAIR,
            changesCells = true)
    public static Object callInBlock(
            Fn loader, BtArray args, List<String> names, BtArray values, Context caller, int depth) {
        Global[] variables = new Global[names.size()];
        for (int i = 0; i < variables.length; i++) {
            variables[i] = Global.hiding(names.get(i));
            variables[i].set(values.get(i));
        }
        return loader.spread(null, args.toArray(), caller.with(variables), depth);
    }
}
