package dev.bt.internal.exec;

import dev.bt.internal.compile.jvm.Code;
import dev.bt.spi.Project;
import dev.bt.spi.ScriptFiles;
import dev.bt.spi.value.Fault;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files of one run: what its paths mean, which of them it may use, and the running of their code. */
public final class RunFiles implements ScriptFiles {
    private final Run run;
    private final Freshness freshness;
    private @Nullable Context lastIncluded;

    RunFiles(Run run, Freshness freshness) {
        this.run = run;
        this.freshness = freshness;
    }

    @Override
    public Path resolve(String text) {
        Path directory = run.caller().file().getParent();
        return run.project().resolve(text, directory == null ? run.project().root() : directory);
    }

    @Override
    public Path checked(Path path, Project.Access access) {
        run.project().guard().check(path, access, run);
        return path;
    }

    public Freshness freshness() {
        return freshness;
    }

    @Override
    public Unit load(Path file) {
        return run.platform().loader().file(file, run);
    }

    @Override
    public Object runEntry(Code code, Path file) {
        Unit unit = (Unit) code;
        if (unit.isTemplate()) {
            throw new Fault(unit.source().name() + " is a template; include it from a script instead of running it");
        }
        return runView(unit, file);
    }

    @Override
    public Object runView(Code code, Path file) {
        Unit unit = (Unit) code;
        run.output().expect(unit.usualOutput);
        Object value = execute(unit, file);
        unit.noteOutput(run.output().roomUsed());
        return value;
    }

    /**
     * Runs a unit's top-level code and gives its value. Its relative paths start beside {@code file}, and it sees what
     * hides globals from the calling code.
     */
    public Object execute(Unit unit, Path file) {
        Context outer = run.caller;
        Global[] hiding = outer == null ? Context.NOTHING_HIDDEN : outer.hiding;
        Context context = lastIncluded;
        if (context == null || !context.runs(unit, file, hiding)) {
            context = new Context(run, unit, file, hiding, false);
            lastIncluded = context;
        }
        int depth = run.callDepth;
        try {
            return run.boxed(unit.boundTo(context).call0(null, context, depth));
        } finally {
            run.caller = outer;
            run.callDepth = depth;
        }
    }
}
