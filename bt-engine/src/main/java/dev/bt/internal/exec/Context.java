package dev.bt.internal.exec;

import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A unit bound to a run: its global names are resolved to that run's cells. */
public final class Context {
    public final Run run;

    /** One cell for each global name of the unit. */
    public final Global[] globals;

    public final @Nullable Unit unit;
    private final Path file;

    Context(Run run, @Nullable Unit unit, Path file) {
        this.run = run;
        this.unit = unit;
        this.file = file;
        String[] names = unit == null ? new String[0] : unit.globalNames;
        this.globals = new Global[names.length];
        for (int i = 0; i < names.length; i++) {
            globals[i] = run.globals().cell(names[i]);
        }
    }

    /** The file that holds the code; for {@code eval}, the file of its caller. */
    public Path file() {
        return file;
    }

    /** The same code, bound to another run. */
    public Context in(Run other) {
        return new Context(other, unit, file);
    }

    boolean runs(Unit code, Path codeFile) {
        return unit == code && Objects.equals(file, codeFile);
    }
}
