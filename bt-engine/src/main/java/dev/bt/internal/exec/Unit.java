package dev.bt.internal.exec;

import dev.bt.internal.syntax.Source;
import dev.bt.spi.ScriptFiles;
import java.util.List;

/** One compiled file or {@code eval} string. It is shared by all runs of an engine. */
public final class Unit implements ScriptFiles.Code {
    private final Source source;
    private final boolean template;
    private final List<String> handlers;
    final String[] globalNames;

    /** An unbound instance of the top-level code. */
    final ScriptFn main;

    /** About how many bytes it prints as an entry script. Runs race on it, and any of their values will do. */
    int usualOutput;

    public Unit(Source source, boolean template, List<String> handlers, List<String> globalNames, ScriptFn main) {
        this.source = source;
        this.template = template;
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
        return template;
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
