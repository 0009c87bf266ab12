package dev.bt.internal.exec;

import dev.bt.internal.syntax.Source;
import dev.bt.internal.syntax.SyntaxTree;
import dev.bt.spi.ScriptFiles;
import java.util.List;

/** One compiled file or {@code eval} string. It is shared by all runs of an engine. */
public final class Unit implements ScriptFiles.Code {
    private final Source source;
    private final SyntaxTree.Kind kind;
    private final boolean makesFunctions;
    private final List<String> handlers;
    final String[] globalNames;

    /** An unbound instance of the top-level code. */
    private final ScriptFn main;

    /** About how many bytes it prints as an entry script. Runs race on it, and any of their values will do. */
    int usualOutput;

    public Unit(
            Source source,
            SyntaxTree.Kind kind,
            boolean makesFunctions,
            List<String> handlers,
            List<String> globalNames,
            ScriptFn main) {
        this.source = source;
        this.kind = kind;
        this.makesFunctions = makesFunctions;
        this.handlers = List.copyOf(handlers);
        this.globalNames = globalNames.toArray(new String[0]);
        this.main = main;
    }

    void noteOutput(int bytes) {
        // Seldom written, since all cores read it.
        if (bytes > usualOutput || bytes < usualOutput / 2) {
            usualOutput = bytes;
        }
    }

    public Source source() {
        return source;
    }

    /** Whether it is a {@code # TPL} file. */
    @Override
    public boolean isTemplate() {
        return kind != SyntaxTree.Kind.SCRIPT;
    }

    public SyntaxTree.Kind kind() {
        return kind;
    }

    public boolean makesFunctions() {
        return makesFunctions;
    }

    /** Its top-level code, with the variables of a context. */
    public ScriptFn boundTo(Context context) {
        return main.rebind(context, Cell.NONE);
    }

    /** The names of its top-level {@code pub fn} functions. */
    public List<String> handlers() {
        return handlers;
    }

    /** Whether both come from the same text. A loader may have dropped a file from its cache and compiled it again. */
    public boolean hasSourceOf(Unit other) {
        return this == other || source().text().equals(other.source().text());
    }
}
