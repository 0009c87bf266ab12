package dev.bt.internal.exec;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A unit bound to a run: its global names are resolved to that run's cells. */
public final class Context {
    static final Global[] NOTHING_HIDDEN = {};

    public final Run run;

    /** One cell for each global name of the unit. */
    public final Global[] globals;

    public final @Nullable Unit unit;
    private final Path file;

    /** The keys of a rendered template, and the variables of the blocks around an include. A later one wins. */
    final Global[] hiding;

    /** Whether it is a template that {@code render} begins and ends. */
    public final boolean isComponent;

    Context(Run run, @Nullable Unit unit, Path file, Global[] hiding, boolean isComponent) {
        this.run = run;
        this.unit = unit;
        this.file = file;
        this.hiding = hiding;
        this.isComponent = isComponent;
        String[] names = unit == null ? new String[0] : unit.globalNames;
        this.globals = new Global[names.length];
        for (int i = 0; i < names.length; i++) {
            globals[i] = cell(names[i]);
        }
    }

    public static Context ofComponent(Run run, Unit unit, Path file, Global[] keys) {
        return new Context(run, unit, file, keys, true);
    }

    /** A caller in the same file, from which further variables hide globals. */
    public Context with(Global[] variables) {
        Global[] all = Arrays.copyOf(hiding, hiding.length + variables.length);
        System.arraycopy(variables, 0, all, hiding.length, variables.length);
        return new Context(run, null, file, all, false);
    }

    /** The cell that a global's name means to this code. */
    public Global cell(String name) {
        for (int i = hiding.length - 1; i >= 0; i--) {
            if (hiding[i].name.equals(name)) {
                return hiding[i];
            }
        }
        return run.globals().cell(name);
    }

    /** Sets a global for all code, this code included, as an assignment does. */
    public void assign(String name, Object ref, long bits) {
        run.globals().cell(name).assign(ref, bits, run);
        if (hiding.length > 0) {
            cell(name).assign(ref, bits, run);
        }
    }

    /** As {@link #assign(String, Object, long)}, for one of {@link #globals}, which mostly needs no looking up. */
    public void assign(Global cell, Object ref, long bits) {
        if (hiding.length == 0) {
            cell.assign(ref, bits, run);
        } else {
            assign(cell.name, ref, bits);
        }
    }

    /** The file that holds the code; for {@code eval}, the file of its caller. */
    public Path file() {
        return file;
    }

    /** The same code, bound to another run. */
    public Context in(Run other) {
        Global[] unbound = new Global[hiding.length];
        Arrays.setAll(unbound, i -> Global.hiding(hiding[i].name));
        return new Context(other, unit, file, unbound, isComponent);
    }

    boolean runs(Unit code, Path codeFile, Global[] variables) {
        return unit == code && hiding == variables && Objects.equals(file, codeFile);
    }
}
