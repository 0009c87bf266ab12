package dev.bt.internal.exec;

import dev.bt.internal.value.Tag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The global variables of a run. A template tag's private copy of them is an undo log. */
public final class Globals {
    /** What a cell held before the tag at {@code depth} first wrote to it. */
    private record Saved(
            Cell cell,
            @Nullable Object ref,
            long bits,
            int savedAt,
            int depth,
            @Nullable Saved earlier) {}

    private final Run run;
    private final Map<String, Global> cells = new LinkedHashMap<>();
    private @Nullable Map<Path, Cell> includedOnce;
    private @Nullable Saved log;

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

    void save(Cell cell) {
        log = new Saved(cell, cell.ref, cell.bits, cell.savedAt, run.tagDepth, log);
        cell.savedAt = run.tagDepth;
    }

    /** Undoes what tags deeper than {@code depth} wrote. */
    void undoTo(int depth) {
        for (Saved saved = log; saved != null && saved.depth > depth; saved = log) {
            saved.cell.ref = saved.ref;
            saved.cell.bits = saved.bits;
            saved.cell.savedAt = saved.savedAt;
            log = saved.earlier;
        }
    }
}
