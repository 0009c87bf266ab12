package dev.bt.internal.exec.component;

import dev.bt.internal.exec.Context;
import dev.bt.internal.exec.Global;
import dev.bt.internal.exec.Run;
import dev.bt.internal.exec.ScriptFn;
import dev.bt.internal.render.Output;
import dev.bt.internal.render.Rendering;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.internal.value.BtObject;
import dev.bt.internal.value.Shape;
import dev.bt.internal.value.Values;
import dev.bt.spi.value.Fault;
import dev.bt.spi.value.Nil;
import org.jspecify.annotations.Nullable;

/**
 * A template as one file of one run names it. The keys of its data are cells that only its own code is bound to, so
 * neither the functions that it calls nor the templates that it renders mistake them for globals.
 */
final class Component extends NamedFile {
    private static final String CONTENT = "content";
    private static final BtObject NO_DATA = new BtObject();

    /** The template's code, bound to a cell for each key of a shape and maybe one more for the content. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Bound(Shape shape, boolean hasContent, Global[] cells, ScriptFn main) {}

    /** The page for which it is known to be current. */
    private long page;

    /** What the last use left for the next, or null while that is under way, as in recursion. */
    private @Nullable Bound idle;

    Component(Run run, String spelling) {
        super(run, spelling);
        if (!unit.isTemplate()) {
            throw new Fault(unit.source().name() + " is a script, and only a template can be rendered; make '# TPL'"
                    + " its first line, or use include");
        }
        this.page = run.output().page();
    }

    boolean isCurrent() {
        long now = run.output().page();
        if (now != page || now == Output.NO_PAGE) {
            page = now;
            return isFresh();
        }
        return true;
    }

    boolean isRaw() {
        return unit.kind() == SyntaxTree.Kind.RAW_TEMPLATE;
    }

    /** Renders the template and leaves it open, for the caller to end. */
    void begin(Rendering.Use use, Object data, Object content, int depth) {
        BtObject keys = data instanceof BtObject object ? object : withoutKeys(data);
        boolean hasContent = content != Nil.EMPTY;
        Bound bound = idle;
        idle = null;
        if (bound == null || bound.shape != keys.shape() || bound.hasContent != hasContent) {
            bound = bind(keys, hasContent);
        }
        Global[] cells = bound.cells;
        int count = hasContent ? cells.length - 1 : cells.length;
        for (int slot = 0; slot < count; slot++) {
            Object ref = keys.load(slot, run);
            if (ref != null) {
                cells[slot].store(ref, run.bits);
            } else {
                cells[slot].set(keys.valueIn(slot));
            }
        }
        if (hasContent) {
            cells[count].store(content, 0);
        }
        run.output().beginTemplate(Rendering.ofComponent(isRaw(), use));
        bound.main.call0(null, bound.main.context, depth);
        // An object with a shape of its own may change its keys, and a function may outlive the use that made it.
        if (bound.shape.isShared() && !unit.makesFunctions()) {
            idle = bound;
        }
    }

    private static BtObject withoutKeys(Object data) {
        if (data instanceof Nil) {
            return NO_DATA;
        }
        throw new Fault(
                "render() needs an Object such as {title: 'Orders'} for 'data', found " + Values.typeName(data));
    }

    private Bound bind(BtObject keys, boolean hasContent) {
        Global[] cells = new Global[keys.size() + (hasContent ? 1 : 0)];
        for (int i = 0; i < cells.length; i++) {
            // Asking for a key also closes the gaps of removed ones, which makes each position a slot.
            cells[i] = Global.hiding(i < keys.size() ? keys.keyAt(i) : CONTENT);
        }
        return new Bound(keys.shape(), hasContent, cells, unit.boundTo(Context.ofComponent(run, unit, file, cells)));
    }
}
