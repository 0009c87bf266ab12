package dev.bt.internal.exec;

import dev.bt.internal.value.Tag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global variables of a run. A template tag's private copy of them is an undo log. */
public final class Globals {
    private static final Saved[] NOTHING_SAVED = {};
    private static final int FIRST_SAVED = 8;

    /**
     * What a cell held before the tag at {@code depth} first wrote to it. Entries are reused: a tag in a loop then finds
     * its cells in place, and a store of a reference has a barrier.
     */
    private static final class Saved extends Cell {
        Cell cell = this;
        int depth;
    }

    private final Run run;
    private final Map<String, Global> cells = new LinkedHashMap<>();
    private @Nullable Map<Path, Cell> includedOnce;
    private Saved[] log = NOTHING_SAVED;
    private int logged;

    Globals(Run run) {
        this.run = run;
    }

    /** The cell of a name, whether or not the global exists. */
    public Global cell(String name) {
        Global cell = cells.get(name);
        if (cell == null) {
            cell = new Global(name);
            cells.put(name, cell);
        }
        return cell;
    }

    /** The value of a global, or null if it does not exist. */
    public @Nullable Object get(String name) {
        Global cell = cells.get(name);
        return cell == null ? null : cell.value();
    }

    public void set(String name, Object value) {
        cell(name).assign(Tag.refOf(value), Tag.bitsOf(value), run);
    }

    /** The names of the globals that exist. */
    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Global cell : cells.values()) {
            if (cell.ref != null) {
                names.add(cell.name);
            }
        }
        return names;
    }

    /** Marks a file for {@code include_once}, and tells whether it was unmarked. */
    public boolean markIncluded(Path realFile) {
        if (includedOnce == null) {
            includedOnce = new HashMap<>();
        }
        Cell mark = includedOnce.computeIfAbsent(realFile, file -> new Cell());
        boolean first = mark.ref == null;
        mark.assign(true, 0, run);
        return first;
    }

    /** Forgets all {@code include_once} marks. */
    public void clearIncluded() {
        includedOnce = null;
    }

    @SuppressWarnings("ReferenceEquality")
    void save(Cell cell) {
        if (logged == log.length) {
            growLog();
        }
        Saved saved = log[logged++];
        if (saved.cell != cell) {
            saved.cell = cell;
        }
        saved.depth = run.tagDepth;
        saved.copyFrom(cell);
        cell.savedAt = run.tagDepth;
    }

    private void growLog() {
        Saved[] longer = Arrays.copyOf(log, Math.max(FIRST_SAVED, logged * 2));
        for (int i = logged; i < longer.length; i++) {
            longer[i] = new Saved();
        }
        log = longer;
    }

    /** Undoes what tags deeper than {@code depth} wrote. */
    void undoTo(int depth) {
        while (logged > 0 && log[logged - 1].depth > depth) {
            Saved saved = log[--logged];
            saved.cell.copyFrom(saved);
            saved.ref = null;
        }
    }
}
