package dev.bt.internal.analysis;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The top level of a unit, a function, a template tag, or the reach of a template's {@code #for} or {@code #let}. */
public final class LexicalScope {
    public static final String THIS = "this";

    /** What opens the scope. */
    public enum Kind {
        TOP_LEVEL,
        FUNCTION,
        TAG,
        /** Its only locals are those of the block tag that opens it. */
        BLOCK
    }

    private final Kind kind;
    private final @Nullable LexicalScope parent;
    private final Map<String, Symbol> locals = new LinkedHashMap<>();
    private final Symbol implicitReceiver = new Symbol(THIS, this);

    LexicalScope(Kind kind, @Nullable LexicalScope parent) {
        this.kind = kind;
        this.parent = parent;
    }

    public Kind kind() {
        return kind;
    }

    public @Nullable LexicalScope parent() {
        return parent;
    }

    public boolean isInFunction() {
        return kind == Kind.FUNCTION || (parent != null && parent.isInFunction());
    }

    /** The symbols that it declares, parameters first. */
    public Collection<Symbol> locals() {
        return Collections.unmodifiableCollection(locals.values());
    }

    /** A function's {@code this}, which is among its locals only if the function declares that name. */
    public Symbol receiver() {
        return locals.getOrDefault(THIS, implicitReceiver);
    }

    /** Outside a function a declaration only writes whatever the name means there. */
    void declare(String name) {
        if (kind == Kind.FUNCTION && !locals.containsKey(name)) {
            locals.put(name, new Symbol(name, this));
        }
    }

    boolean isInBlock() {
        return parent != null && parent.kind == Kind.BLOCK;
    }

    void declareInBlock(String name) {
        locals.put(name, new Symbol(name, this));
    }

    /** The local that a name means here, or null if it means a global. */
    @Nullable
    Symbol findLocal(String name) {
        for (LexicalScope scope = this; scope != null; scope = scope.parent) {
            Symbol found = scope.kind == Kind.FUNCTION && name.equals(THIS) ? scope.receiver() : scope.locals.get(name);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}
